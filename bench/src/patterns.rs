use std::{
    fmt::Write,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

use crate::{
    copy::copy_compiled_as,
    timing::{Subject, measure, median},
};

/// `body` runs `count` times after `setup`, with the library under test as `Library`.
struct Case {
    name: &'static str,
    ours: &'static str,
    /// Each peer's module, and the body for it if its API differs.
    peers: &'static [(&'static str, Option<&'static str>)],
    count: usize,
    setup: &'static str,
    body: &'static str,
}

const SIGNALS: &[(&str, Option<&str>)] = &[("Signal", None), ("GoodSignal", None)];
const LISTEN: &str = "local function listened(count)
    local signal, sum = Library.new(), 0
    for _ = 1, count do signal:Connect(function(number) sum += number end) end
    return signal
end
local one, ten, hundred = listened(1), listened(10), listened(100)";
const STEP: &str = "local function step(number) return number + 1 end";

const fn signal(name: &'static str, count: usize, body: &'static str) -> Case {
    Case {
        name,
        ours: "Signal",
        peers: SIGNALS,
        count,
        setup: LISTEN,
        body,
    }
}

const fn promise(name: &'static str, count: usize, body: &'static str) -> Case {
    Case {
        name,
        ours: "Promise",
        peers: &[("Promise", None)],
        count,
        setup: STEP,
        body,
    }
}

const CASES: &[Case] = &[
    signal("Signal: fire, 1 listener", 300_000, "one:Fire(i)"),
    signal("Signal: fire, 10 listeners", 100_000, "ten:Fire(i)"),
    signal("Signal: fire, 100 listeners", 15_000, "hundred:Fire(i)"),
    promise(
        "Promise: chain of 10, pending",
        5_000,
        "local go local last = Library.new(function(resolve) go = resolve end)
        for _ = 1, 10 do last = last:andThen(step) end
        go(0) assert(last:getStatus() == 'Resolved')",
    ),
    promise(
        "Promise: chain of 10, settled",
        5_000,
        "local last = Library.resolve(0)
        for _ = 1, 10 do last = last:andThen(step) end
        assert(last:getStatus() == 'Resolved')",
    ),
    promise(
        "Promise: make, `all` and settle 100",
        300,
        "local promises, gos = {}, {}
        for at = 1, 100 do promises[at] = Library.new(function(resolve) gos[at] = resolve end) end
        local all = Library.all(promises)
        for at, go in gos do go(at) end
        assert(all:getStatus() == 'Resolved')",
    ),
    Case {
        name: "Spring: read a critically damped `Vector3`",
        ours: "Spring",
        peers: &[("Spring", None)],
        count: 600_000,
        setup: "local now = 0
            local spring = Library.new(Vector3.zero, function() return now end)
            spring.Target = Vector3.one",
        body: "now = i / 1e5 local _ = spring.Position",
    },
    Case {
        name: "Spring: read an under-damped `Vector3`",
        ours: "Spring",
        peers: &[("Spring", None)],
        count: 600_000,
        setup: "local now = 0
            local spring = Library.new(Vector3.zero, function() return now end)
            spring.Damper = 0.5 spring.Target = Vector3.one",
        body: "now = i / 1e5 local _ = spring.Position",
    },
    Case {
        name: "Maid: add and clean 10 functions and objects",
        ours: "Maid",
        peers: &[(
            "Janitor",
            Some("local maid = Library.new() for _, job in jobs do maid:Add(job) end maid:Cleanup()"),
        )],
        count: 40_000,
        setup: "local jobs = {}
            for at = 1, 10 do
                local function clean() return at end
                jobs[at] = if at % 2 == 0 then clean else { Destroy = clean }
            end",
        body: "local maid = Library.new() for _, job in jobs do maid:GiveTask(job) end maid:DoCleaning()",
    },
    Case {
        name: "Binder: bind and unbind 10,000 instances",
        ours: "Binder",
        peers: &[(
            "Component",
            Some(
                "local class = Library.new({ Tag = 'Door' })
                class.Construct, class.Stop = built, destroyed
                cycle() class:Destroy()",
            ),
        )],
        count: 5,
        setup: "local parts, alive = {}, 0
            for at = 1, 10000 do parts[at] = Instance.new('Part', workspace) end
            local function built() alive += 1 end
            local function destroyed() alive -= 1 end
            local function cycle()
                task.wait()
                for _, part in parts do part:AddTag('Door') end
                task.wait() assert(alive == 10000)
                for _, part in parts do part:RemoveTag('Door') end
                task.wait() assert(alive == 0)
            end",
        body: "local binder = Library.new('Door', { new = function() built() return { Destroy = destroyed } end })
            binder:Start() cycle() binder:Destroy()",
    },
];

const CYCLES: &str =
    "local Maid, Signal = require(script.Parent.Ours.Maid), require(script.Parent.Ours.Signal)
    local maid, signal = Maid.new(), Signal.new()
    signal:Connect(function() end)
    for i = 1, COUNT do
        maid.held = signal:Connect(function() return i end)
        maid:GiveTask(signal:Connect(function() return i end))
        signal:Fire()
        if i % 3 == 0 then maid:DoCleaning() end
    end";

/// The runtime's patterns beside their peers, in one VM of `conductor test`
#[derive(clap::Args)]
pub struct Patterns {
    /// A folder of the peers' modules: RbxUtil's Signal and Component with what it requires,
    /// GoodSignal, evaera's Promise, Janitor, and Nevermore's Spring
    #[arg(long)]
    peers: PathBuf,
    /// Run only the cases whose name starts with this
    #[arg(long, default_value = "")]
    only: String,
    #[command(flatten)]
    subject: Subject,
}

impl Patterns {
    pub fn run(self) -> Result<()> {
        println!(
            "| Case | Fastest peer | Interpreted: peer, ours | Ratio | Native: peer, ours | Ratio |"
        );
        println!("|---|---|---|---|---|---|");
        let projects = [self.project("")?, self.project("--!native\n")?];
        for case in CASES.iter().filter(|it| it.name.starts_with(&self.only)) {
            let (peer, interpreted) = self.time(projects[0].path(), case)?;
            let (_, native) = self.time(projects[1].path(), case)?;
            println!("| {} | {peer} | {interpreted} | {native} |", case.name);
        }
        println!("\n| Connect and clean cycles | Peak memory |\n|---|---|");
        for count in [10_000, 1_000_000] {
            let root = projects[0].path();
            write_spec(
                root,
                &format!("it('cycles', function() local COUNT = {count} {CYCLES} end)"),
            )?;
            self.subject.test_report(root)?;
            let used = measure(&mut self.subject.command(root, &["test"])?)?;
            println!("| {count} | {:.0} MB |", used.megabytes);
        }
        Ok(())
    }

    fn project(&self, directive: &str) -> Result<tempfile::TempDir> {
        let folder = tempfile::tempdir()?;
        let runtime = Path::new(env!("CARGO_MANIFEST_DIR")).join("../runtime/src");
        for (name, from) in [("Ours", &runtime), ("Peers", &self.peers)] {
            copy_compiled_as(from, &folder.path().join("src").join(name), directive)?;
        }
        let project = r#"{ "name": "bench", "tree": { "$path": "src" } }"#;
        fs::write(folder.path().join("default.project.json"), project)?;
        Ok(folder)
    }

    /// The fastest peer, and the cells that compare it with ours. The sides take turns.
    fn time(&self, root: &Path, case: &Case) -> Result<(&'static str, String)> {
        let peers = case
            .peers
            .iter()
            .map(|(name, body)| (format!("Peers.{name}"), body.unwrap_or(case.body)));
        let sides: Vec<_> = peers
            .chain([(format!("Ours.{}", case.ours), case.body)])
            .collect();
        let Case { count, setup, .. } = case;
        let mut tests = String::new();
        for run in 0..self.subject.runs {
            for (module, body) in &sides {
                write!(
                    tests,
                    "describe('{module} {run}', function() local work
                    it('sets up', function() workspace:ClearAllChildren() local Library = require(script.Parent.{module}) {setup}
                        function work() for i = 1, {count} do {body} end end end)
                    it('is timed', function() work() work = nil task.wait() end) end) "
                )?;
            }
        }
        write_spec(root, &tests)?;
        let report = self.subject.test_report(root)?;
        let tests = report["tests"]
            .as_array()
            .context("the report lists no tests")?;
        let timed: Vec<f64> = tests
            .iter()
            .skip(1)
            .step_by(2)
            .filter_map(|it| it["ms"].as_f64())
            .collect();
        let nanoseconds = |side| {
            median(timed.iter().copied().skip(side).step_by(sides.len())) * 1e6 / *count as f64
        };
        let fastest =
            (0..case.peers.len()).min_by(|a, b| nanoseconds(*a).total_cmp(&nanoseconds(*b)));
        let fastest = fastest.context("the case has no peer")?;
        let (theirs, ours) = (nanoseconds(fastest), nanoseconds(case.peers.len()));
        let show = |time: f64| match time {
            ..1e4 => format!("{time:.0} ns"),
            ..1e7 => format!("{:.0} µs", time / 1e3),
            _ => format!("{:.0} ms", time / 1e6),
        };
        Ok((
            case.peers[fastest].0,
            format!("{}, {} | {:.1}x", show(theirs), show(ours), theirs / ours),
        ))
    }
}

fn write_spec(root: &Path, tests: &str) -> Result<()> {
    Ok(fs::write(
        root.join("src/bench.spec.luau"),
        format!("return function() {tests} end"),
    )?)
}
