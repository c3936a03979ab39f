use anyhow::{Result, ensure};

use crate::timing::{Subject, measure, median};

/// Players, and virtual seconds.
const RUNS: [(u32, u32); 7] = [
    (2, 10),
    (2, 3600),
    (0, 10),
    (10, 10),
    (25, 10),
    (50, 10),
    (100, 10),
];

/// Time `conductor run` on the template, as a whole process
#[derive(clap::Args)]
pub struct World {
    #[command(flatten)]
    subject: Subject,
}

impl World {
    pub fn run(self) -> Result<()> {
        let folder = tempfile::tempdir()?;
        let command = |arguments: &[&str]| self.subject.command(folder.path(), arguments);
        ensure!(
            command(&["new", "."])?.output()?.status.success(),
            "cannot write the template"
        );
        println!("| Players | Virtual seconds | Time | Memory |\n|---|---|---|---|");
        for (players, seconds) in RUNS {
            let (players, seconds) = (players.to_string(), seconds.to_string());
            let mut run = command(&["run", "--players", &players, "--seconds", &seconds])?;
            ensure!(
                run.output()?.status.success(),
                "the template does not run cleanly"
            );
            let samples = (0..self.subject.runs).map(|_| measure(&mut run));
            let samples = samples.collect::<Result<Vec<_>>>()?;
            println!(
                "| {players} | {seconds} | {:.0} ms | {:.0} MB |",
                median(samples.iter().map(|it| it.ms)),
                median(samples.iter().map(|it| it.megabytes)),
            );
        }
        Ok(())
    }
}
