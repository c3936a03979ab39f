use std::{path::PathBuf, process::Command, thread};

use anyhow::{Result, ensure};

use crate::timing::{Subject, measure_as_set};

/// Time `conductor simulate` on the template, as a whole process
#[derive(clap::Args)]
pub struct Simulate {
    #[command(flatten)]
    subject: Subject,
    /// The seeds that each scenario gets, one row for each count
    #[arg(long, value_delimiter = ',', default_value = "100,1000")]
    seeds: Vec<u32>,
    /// Linux's `taskset`, with which the first count is also run on fewer cores
    #[arg(long)]
    taskset: Option<PathBuf>,
}

impl Simulate {
    pub fn run(self) -> Result<()> {
        let folder = tempfile::tempdir()?;
        let command = |arguments: &[&str]| self.subject.command(folder.path(), arguments);
        for arguments in [&["new", "."][..], &["install"]] {
            ensure!(
                command(arguments)?.output()?.status.success(),
                "cannot write the template"
            );
        }
        let all = thread::available_parallelism()?.get();
        let fewer = (0..)
            .map(|it| 1 << it)
            .take_while(|it| *it < all && self.taskset.is_some());
        let rows = fewer.map(|cores| (cores, self.seeds[0]));
        println!(
            "| Cores | Seeds | Runs | Time | Runs a second | Memory |\n|---|---|---|---|---|---|"
        );
        for (cores, seeds) in rows.chain(self.seeds.iter().map(|it| (all, *it))) {
            let mut run = command(&[
                "simulate",
                "--format",
                "json",
                "--seeds",
                &seeds.to_string(),
            ])?;
            if let Some(taskset) = self.taskset.as_ref().filter(|_| cores < all) {
                let mut pinned = Command::new(taskset);
                pinned
                    .args(["-c", &format!("0-{}", cores - 1)])
                    .current_dir(folder.path());
                pinned.arg(run.get_program()).args(run.get_args());
                run = pinned;
            }
            let output = tempfile::NamedTempFile::new()?;
            let sample = measure_as_set(run.stdout(output.reopen()?))?;
            let report: serde_json::Value = serde_json::from_reader(output)?;
            let steps = || report["steps"].as_array().into_iter().flatten();
            ensure!(
                steps().all(|it| it["status"] == "passed"),
                "the template does not pass: {report}"
            );
            let runs: u64 = steps().filter_map(|it| it["runs"].as_u64()).sum();
            let (seconds, megabytes) = (sample.ms / 1000.0, sample.megabytes);
            let rate = runs as f64 / seconds;
            println!(
                "| {cores} | {seeds} | {runs} | {seconds:.1} s | {rate:.0} | {megabytes:.0} MB |"
            );
        }
        Ok(())
    }
}
