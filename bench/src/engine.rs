use std::{fs, process::Command};

use anyhow::{Result, ensure};

use crate::{
    lune::Lune,
    timing::{Sample, Subject, measure, median},
};

/// `body` runs for each `i` from 1 to `COUNT`, after `setup`, and does `operations` things.
struct Workload {
    name: &'static str,
    count: usize,
    operations: usize,
    setup: &'static str,
    body: &'static str,
}

const WORKLOADS: &[Workload] = &[
    Workload {
        name: "Create a part",
        count: 200_000,
        operations: 1,
        setup: "local parts = table.create(COUNT)",
        body: "parts[i] = Instance.new('Part')",
    },
    Workload {
        name: "Change a part's parent",
        count: 500_000,
        operations: 1,
        setup: "local folders, parts = {}, {}
            for i = 1, 101 do folders[i] = Instance.new('Folder') end
            for i = 1, 10000 do parts[i] = Instance.new('Part') end",
        body: "parts[i % 10000 + 1].Parent = folders[i % 101 + 1]",
    },
    Workload {
        name: "Find one of 100 children",
        count: 250_000,
        operations: 2,
        setup: "local folder, names = Instance.new('Folder'), {}
            for i = 1, 100 do
                local part = Instance.new('Part')
                names[i] = 'Part' .. i
                part.Name = names[i]
                part.Parent = folder
            end",
        body: "assert(folder:FindFirstChild(names[i % 100 + 1]) and folder[names[100 - i % 100]])",
    },
    Workload {
        name: "Read a property",
        count: 250_000,
        operations: 4,
        setup: "local part = Instance.new('Part')",
        body: "assert(part.Name and part.Transparency and part.Size and part.Material)",
    },
    Workload {
        name: "Write a property",
        count: 250_000,
        operations: 4,
        setup: "local part = Instance.new('Part')
            local names, sizes = { 'A', 'B' }, { Vector3.one, Vector3.one * 2 }",
        body: "part.Name = names[i % 2 + 1]
            part.Anchored = i % 2 == 0
            part.Transparency = i % 2
            part.Size = sizes[i % 2 + 1]",
    },
    Workload {
        name: "`Vector3` arithmetic: `p += v * dt`, then `p.X`",
        count: 4_000_000,
        operations: 1,
        setup: "local p, v = Vector3.new(0, 0, 0), Vector3.new(1, 2, 3)",
        body: "p += v * (1 / 60) assert(p.X > 0)",
    },
    Workload {
        name: "`Vector3` members: `Cross`, `Unit`, `Dot`",
        count: 500_000,
        operations: 3,
        setup: "local v = Vector3.new(1, 2, 3)",
        body: "assert(Vector3.new(i, 0, 1):Cross(v).Unit:Dot(v) < 1)",
    },
    Workload {
        name: "`CFrame`: `Angles`, `*`, `Position`",
        count: 500_000,
        operations: 3,
        setup: "local frame = CFrame.new(1, 2, 3)",
        body: "frame *= CFrame.Angles(0, 0.01, 0) assert(frame.Position)",
    },
];

/// Named parts with a size of their own, a thousand to a folder.
const WORLD: &str = "
    local root, folder = Instance.new('Folder'), nil
    for i = 0, COUNT - 1 do
        if i % 1000 == 0 then
            folder = Instance.new('Folder')
            folder.Parent = root
        end
        local part = Instance.new('Part')
        part.Name = 'Part' .. i % 1000
        part.Size = Vector3.new(1, 2, 1 + i % 7)
        part.Parent = folder
    end
    assert(#root:GetChildren() == COUNT / 1000)";

/// Instances and datatypes under `conductor test`, beside the same Luau in Lune
#[derive(clap::Args)]
pub struct Engine {
    #[command(flatten)]
    lune: Lune,
    #[command(flatten)]
    subject: Subject,
}

impl Engine {
    pub fn run(self) -> Result<()> {
        println!("| One operation | Lune | Conductor | Speed-up |\n|---|---|---|---|");
        for workload in WORKLOADS {
            let Workload {
                name,
                count,
                operations,
                setup,
                body,
            } = workload;
            let script = |rounds| {
                format!("local COUNT = {count}\n{setup}\nfor i = 1, {rounds} do {body} end")
            };
            let (idle, busy) = (self.both(&script(0))?, self.both(&script(*count))?);
            let [theirs, ours] = [0, 1]
                .map(|side| (busy[side].ms - idle[side].ms) * 1e6 / (count * operations) as f64);
            println!(
                "| {name} | {theirs:.0} ns | {ours:.1} ns | {:.1}x |",
                theirs / ours
            );
        }

        println!("\n| Whole process | Lune | Conductor |\n|---|---|---|");
        self.whole(
            "One trivial spec",
            "assert(Instance.new('Part').Name == 'Part')",
        )?;
        for count in [250_000, 500_000, 1_000_000] {
            self.whole(
                &format!("{count} parts"),
                &format!("local COUNT = {count}{WORLD}"),
            )?;
        }
        Ok(())
    }

    fn whole(&self, name: &str, script: &str) -> Result<()> {
        let [theirs, ours] =
            (self.both(script)?).map(|used| format!("{:.0} ms, {:.0} MB", used.ms, used.megabytes));
        println!("| {name} | {theirs} | {ours} |");
        Ok(())
    }

    /// The medians for a script in Lune, and for the same script as a spec.
    fn both(&self, script: &str) -> Result<[Sample; 2]> {
        let folder = tempfile::tempdir()?;
        let root = folder.path();
        fs::create_dir(root.join("src"))?;
        let project = r#"{ "name": "bench", "tree": { "$path": "src" } }"#;
        fs::write(root.join("default.project.json"), project)?;
        let spec = format!("return function() it('runs', function() {script} end) end");
        fs::write(root.join("src/bench.spec.luau"), spec)?;
        let mut sides = [
            self.lune.command(root, script)?,
            self.subject.command(root, &["test", "--timeout", "600"])?,
        ];
        sides.iter_mut().try_for_each(succeed)?;

        let mut round = || Ok([measure(&mut sides[0])?, measure(&mut sides[1])?]);
        let rounds = (0..self.subject.runs)
            .map(|_| round())
            .collect::<Result<Vec<_>>>()?;
        Ok([0, 1].map(|side| Sample {
            ms: median(rounds.iter().map(|round| round[side].ms)),
            megabytes: median(rounds.iter().map(|round| round[side].megabytes)),
        }))
    }
}

/// A script that fails early would look fast.
fn succeed(command: &mut Command) -> Result<()> {
    let output = command.output()?;
    let text = [output.stdout, output.stderr].concat();
    ensure!(
        output.status.success(),
        "{command:?} failed:\n{}",
        String::from_utf8_lossy(&text)
    );
    Ok(())
}
