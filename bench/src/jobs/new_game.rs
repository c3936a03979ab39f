//! `conductor check` on a new game, which must pass all its steps and each stand-alone tool.

use anyhow::Result;

use super::check::three_checks;
use crate::{
    bench::Bench,
    checkers,
    copy::Scripts,
    folder::Folder,
    process::measure,
    table::{Row, Target},
};

const EDITED: &str = "src/server/Features/Coins/CoinService.luau";

pub fn run(bench: &Bench) -> Result<()> {
    let (ours, theirs) = (Folder::new_game(bench)?, Folder::new_game(bench)?);
    let scripts = Scripts::of(theirs.path())?;
    // As in the editor, which leaves out the faults of packages.
    let mut peers = checkers::commands(&theirs, &scripts, &["--settings=.vscode/settings.json"])?;
    // With `CI` set, a skipped step fails.
    measure(
        ours.conductor(&["check", "--deny-warnings"])
            .env("CI", "true"),
    )?;

    let [all, cold, unchanged, edited] = bench.rounds(|_| {
        let [rojo, stylua, selene, lsp] = peers.each_mut().map(measure);
        let [cold, unchanged, edited] = three_checks(&ours, EDITED)?;
        Ok([rojo? + stylua? + selene? + lsp?, cold, unchanged, edited])
    })?;
    Row::new("`check` a new game, with specs and boot: cold, unchanged, after an edit")
        .beside(checkers::NAME, [all.ms, cold.ms], Target::Milliseconds(2e3))
        .alone(unchanged.ms, Target::Milliseconds(50.0))
        .alone(edited.ms, Target::None)
        .memory(&[cold, all])
        .print();
    Ok(())
}
