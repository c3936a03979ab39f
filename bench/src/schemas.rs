//! Compiling network schemas, beside Blink.

use std::{
    fmt::Write,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Result, ensure};
use conductor_project::paths;

use crate::timing::{Subject, command, measure, median};

const OUTPUTS: &str =
    "option ServerOutput = \"./out/Server.luau\"\noption ClientOutput = \"./out/Client.luau\"\n";

/// Time `conductor net` beside Blink, on made-up schemas of growing size and on real ones
#[derive(clap::Args)]
pub struct Schemas {
    #[command(flatten)]
    subject: Subject,
    #[arg(long)]
    lune: PathBuf,
    /// A checkout of Blink 0.18
    #[arg(long)]
    blink: PathBuf,
    /// Schemas that import nothing
    schemas: Vec<PathBuf>,
}

impl Schemas {
    pub fn run(self) -> Result<()> {
        let folder = tempfile::tempdir()?;
        let root = folder.path();
        // The globals that Blink's own build sets for a release.
        let entry = paths::relative(root, &std::path::absolute(self.blink.join("src/CLI"))?);
        fs::write(
            root.join("blink.luau"),
            format!("_G.RELEASE, _G.VERSION = true, \"0.18\"\nrequire(\"./{entry}\")\n"),
        )?;

        let mut cases = Vec::from(
            [8, 250, 750, 7_500].map(|events| (format!("{events} events"), made_up(events))),
        );
        for path in &self.schemas {
            let text = fs::read_to_string(path)?;
            let kept = text
                .lines()
                .filter(|it| !(it.starts_with("option") && it.contains("Output")));
            cases.push((
                path.display().to_string(),
                kept.collect::<Vec<_>>().join("\n"),
            ));
        }
        println!(
            "| Schema | Lines | Blink | Blink, no native code | Conductor | Ratio | Memory |\n|---|---|---|---|---|---|---|"
        );
        for (name, text) in cases {
            fs::write(root.join("schema.blink"), format!("{OUTPUTS}{text}"))?;
            let lines = text.lines().count();
            let (ours, megabytes) = self.time(
                root,
                self.subject.command(root, &["net", "schema.blink", "-q"])?,
            )?;
            // Blink's ids wrap past 256 events, so what it writes for more is not a working module.
            let peer = match text.matches("event ").count() {
                ..=256 => {
                    let (native, plain) = (
                        self.time_blink(root, "true")?,
                        self.time_blink(root, "false")?,
                    );
                    format!(
                        "{native:.0} ms | {plain:.0} ms | {ours:.1} ms | {:.1}x",
                        native.min(plain) / ours
                    )
                }
                _ => format!(" |  | {ours:.1} ms | "),
            };
            println!("| {name} | {lines} | {peer} | {megabytes:.0} MB |");
        }
        Ok(())
    }

    fn time_blink(&self, root: &Path, native: &str) -> Result<f64> {
        let mut blink = command(
            &self.lune,
            root,
            &["run", "blink.luau", "schema.blink", "-q", "-y"],
        )?;
        blink.env("LUNE_LUAU_JIT", native);
        Ok(self.time(root, blink)?.0)
    }

    /// Milliseconds and megabytes. Each run must write both modules anew.
    fn time(&self, root: &Path, mut command: Command) -> Result<(f64, f64)> {
        let mut samples = Vec::new();
        for _ in 0..self.subject.runs {
            samples.push(measure(&mut command)?);
            ensure!(
                root.join("out/Client.luau").is_file(),
                "{command:?} wrote nothing"
            );
            fs::remove_dir_all(root.join("out"))?;
        }
        Ok((
            median(samples.iter().map(|it| it.ms)),
            median(samples.iter().map(|it| it.megabytes)),
        ))
    }
}

/// Events that each have a struct of their own. It has no generics, on which Blink runs out of memory.
fn made_up(events: usize) -> String {
    let mut text = "enum Kind = { Walk, Run, Jump }\n".to_owned();
    for n in 0..events {
        let from = ["Server", "Client"][n % 2];
        let _ = writeln!(
            text,
            "struct S{n} {{ id: u16, at: vector, kind: Kind, name{n}: string(..40)? }}"
        );
        let _ = writeln!(
            text,
            "event E{n} {{ From: {from}, Type: Reliable, Call: ManyAsync, Data: S{n}[..9] }}"
        );
    }
    text
}
