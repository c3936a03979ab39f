//! `conductor check` on real games.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::{
    bench::{Absent, Bench},
    checkers,
    copy::Scripts,
    folder::Folder,
    process::{Sample, measure, measure_checker},
    table::{Row, Target::Ratio, unless_absent},
};

/// From this many lines on, StyLua's own time is most of a check.
const LARGE: usize = 50_000;

pub fn run(bench: &Bench) -> Result<()> {
    let games = bench.games()?;
    (games.iter()).try_for_each(|(name, game)| {
        unless_absent(&format!("`check` {name}"), compare(bench, name, game))
    })
}

/// No peer runs specs.
pub fn turn_specs_off(game: &Folder) -> Result<()> {
    game.write("conductor.toml", "[specs]\nenabled = false\n")
}

/// Cold, with nothing changed, and after an edit to this script.
pub fn three_checks(game: &Folder, edited: &str) -> Result<[Sample; 3]> {
    let check = || anyhow::Ok(measure_checker(&mut game.conductor(&["check"]))?.0);
    game.forget_cache()?;
    let (cold, unchanged) = (check()?, check()?);
    game.edit(edited)?;
    Ok([cold, unchanged, check()?])
}

fn compare(bench: &Bench, name: &str, game: &Path) -> Result<()> {
    let (ours, theirs) = (Folder::copy_of(bench, game)?, Folder::copy_of(bench, game)?);
    turn_specs_off(&ours)?;
    let scripts = Scripts::of(ours.path())?;
    let [mut rojo, mut stylua, mut selene, mut lsp] = checkers::commands(&theirs, &scripts, &[])?;
    measure(&mut rojo).context(Absent("Rojo cannot load it".to_owned()))?;

    let [stylua, others, unformatted, cold, unchanged, edited] = bench.rounds(|round| {
        let others = measure(&mut rojo)? + measure_checker(&mut selene)?.0;
        let others = others + measure_checker(&mut lsp)?.0;
        let stylua = measure_checker(&mut stylua)?.0;
        let unformatted = without_formatting(&ours)?;
        let [cold, unchanged, edited] = three_checks(&ours, scripts.pick(round, bench.runs()))?;
        Ok([stylua, others, unformatted, cold, unchanged, edited])
    })?;
    let (all, lines) = (stylua + others, scripts.lines);
    let targets = if lines < LARGE { [4.0; 2] } else { [2.0, 2.5] }.map(Ratio);
    Row::new(format!(
        "`check` {name}, {lines} lines: cold, and without formatting"
    ))
    .beside(checkers::NAME, [all.ms, cold.ms], targets[0])
    .beside(checkers::NAME, [others.ms, unformatted.ms], targets[1])
    .memory(&[cold, all])
    .print();
    Row::new(format!("`check` {name}: unchanged, and after an edit"))
        .beside(checkers::NAME, [all.ms, unchanged.ms], Ratio(50.0))
        .beside(checkers::NAME, [all.ms, edited.ms], Ratio(10.0))
        .print();
    Ok(())
}

/// A cold check, in which the steps that the peers stand for must run.
fn without_formatting(game: &Folder) -> Result<Sample> {
    game.forget_cache()?;
    let mut check = game.conductor(&["check", "--skip", "format", "--format", "json"]);
    let (sample, report) = measure_checker(&mut check)?;
    let report: Value = serde_json::from_str(&report)?;
    for name in ["project", "lint", "types", "rules"] {
        let mut steps = report["steps"].as_array().into_iter().flatten();
        let step = steps.find(|it| it["name"] == name);
        let has_run = step.is_some_and(|it| it["status"] == "passed" || it["status"] == "failed");
        ensure!(has_run, Absent(format!("its `{name}` step does not run")));
    }
    Ok(sample)
}
