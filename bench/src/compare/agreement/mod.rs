mod expressions;
mod probe;

use anyhow::{Result, ensure};
use conductor_datatypes::{Environment, configure_compiler, install};
use mlua::{Lua, chunk::Compiler};

use crate::{folder::Folder, process::output};
use expressions::{AGREED, DISPUTED};

/// Single precision has seven digits, and a chain of operations loses two or three.
const TOLERANCE: f64 = 1e-4;

/// The datatypes' results beside Lune's, on seeded random inputs
#[derive(clap::Args)]
pub struct Agreement {
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// How many inputs each expression gets
    #[arg(long, default_value_t = 1000)]
    samples: usize,
}

impl Agreement {
    pub fn run(self, folder: &Folder) -> Result<()> {
        let agreed = AGREED.trim().lines().map(|line| (line.trim(), None));
        let disputed = DISPUTED.iter().map(|&(source, why)| (source, Some(why)));
        let cases: Vec<_> = agreed.chain(disputed).collect();
        let script = probe::script(cases.iter().map(|case| case.0), self.seed, self.samples);
        let printing = format!("print((function() {script} end)())");
        let (ours, theirs) = (
            in_conductor(&script)?,
            output(folder.lune(&printing, &[])?)?,
        );
        let pairs: Vec<_> = ours.lines().zip(theirs.lines()).collect();
        ensure!(
            pairs.len() == cases.len() * self.samples,
            "a side did not finish"
        );

        println!(
            "| Expression | Inputs that differ | Conductor | Lune | Roblox's reference |\n|---|---|---|---|---|"
        );
        let (mut matching, mut identical, mut unexplained) = (0, 0, 0);
        for ((source, why), results) in cases.iter().zip(pairs.chunks(self.samples)) {
            let differing: Vec<_> = results.iter().filter(|(a, b)| !agree(a, b)).collect();
            let Some((a, b)) = differing.first() else {
                matching += 1;
                identical += usize::from(results.iter().all(|(a, b)| a == b));
                continue;
            };
            unexplained += usize::from(why.is_none());
            let (a, b) = (a.replace('\t', ", "), b.replace('\t', ", "));
            println!(
                "| `{source}` | {} | {a:.70} | {b:.70} | {} |",
                differing.len(),
                why.unwrap_or("UNEXPLAINED")
            );
        }
        println!(
            "\n{matching} of {} expressions agree on all {} inputs, {identical} of them bit for bit.",
            cases.len(),
            self.samples
        );
        ensure!(
            unexplained == 0,
            "{unexplained} disagreements are unexplained"
        );
        Ok(())
    }
}

fn in_conductor(script: &str) -> Result<String> {
    let lua = Lua::new();
    let environment = Environment {
        unix_millis: Box::new(|| 0),
        next_seed: Box::new(|| 0),
        not_simulated: Box::new(|_| {}),
    };
    install(&lua, environment)?;
    lua.set_compiler(configure_compiler(Compiler::new()));
    lua.sandbox(true)?;
    Ok(lua.load(script).eval()?)
}

/// Two errors never agree: an expression that neither side can evaluate compares nothing.
fn agree(ours: &str, theirs: &str) -> bool {
    let same = |(a, b): (&str, &str)| match (a.parse::<f64>(), b.parse::<f64>()) {
        (Ok(x), Ok(y)) if a != b => (x - y).abs() <= TOLERANCE * x.abs().max(1.0),
        _ => a == b,
    };
    let fields = |line| str::split(line, '\t');
    ours != probe::FAILED
        && fields(ours).count() == fields(theirs).count()
        && fields(ours).zip(fields(theirs)).all(same)
}
