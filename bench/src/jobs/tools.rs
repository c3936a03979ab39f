//! The small commands, on a new game.

use anyhow::Result;

use crate::{
    bench::Bench,
    folder::Folder,
    process::measure,
    table::{Row, Target},
};

pub fn run(bench: &Bench) -> Result<()> {
    // This also fills npm's cache.
    let game = Folder::new_game(bench)?;
    let [new, add] = bench.rounds(|_| {
        let folder = Folder::empty(bench)?;
        let new = measure(&mut folder.conductor(&["new", "."]))?;
        let add = measure(&mut folder.conductor(&["add", "service", "Shop"]))?;
        Ok([new, add])
    })?;
    Row::process("`new`, with npm", new, Target::None).print();
    Row::process("`add service Shop`", add, Target::None).print();
    for line in [
        "install",
        "where --event Feedback.Notify",
        "doctor",
        "explain never-started",
        "completions bash",
    ] {
        let sample = game.time(&line.split(' ').collect::<Vec<_>>())?;
        Row::process(format!("`{line}`"), sample, Target::None).print();
    }
    Ok(())
}
