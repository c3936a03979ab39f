//! `conductor simulate` on a new game. Each figure is of one process, which is a mean of many runs.

use std::process::Command;

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::{
    bench::Bench,
    folder::Folder,
    process::{Sample, measure_with_output},
    table::{Row, Target, unless_absent},
};

pub fn run(bench: &Bench) -> Result<()> {
    let game = Folder::new_game(bench)?;
    let [few, many] = bench.sizes(1000).map(|it| it.to_string());
    let arguments = |seeds| ["simulate", "--format", "json", "--seeds", seeds];
    let (small, each) = time(game.conductor(&arguments(&few)))?;
    let (large, _) = time(game.conductor(&arguments(&many)))?;
    Row::new(format!(
        "`simulate` a new game, {few} seeds: one run, and all"
    ))
    .alone(each, Target::Milliseconds(20.0))
    .alone(small.ms, Target::None)
    .memory(&[small])
    .growth([small, large])
    .print();

    let job = "`simulate` on one core: one run";
    let pinned = game.peer("taskset", &["-c", "0"]).and_then(|mut taskset| {
        taskset.arg(&bench.conductor).args(arguments(&few));
        let (whole, each) = time(taskset)?;
        Row::new(job)
            .alone(each, Target::None)
            .memory(&[whole])
            .print();
        Ok(())
    });
    unless_absent(job, pinned)
}

/// The whole process, and its milliseconds for each run.
fn time(mut command: Command) -> Result<(Sample, f64)> {
    let (sample, report) = measure_with_output(&mut command)?;
    let report: Value = serde_json::from_str(&report)?;
    let steps = || report["steps"].as_array().into_iter().flatten();
    ensure!(
        steps().all(|it| it["status"] == "passed"),
        "a new game does not pass: {report}"
    );
    let runs: f64 = steps().filter_map(|it| it["runs"].as_f64()).sum();
    Ok((sample, sample.ms / runs))
}
