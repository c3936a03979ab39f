//! Compiling network schemas, beside Blink.

use std::{fmt::Write, fs};

use anyhow::Result;

use crate::{
    bench::Bench,
    net::compilers::{Compiler, MODULES},
    process::{Sample, measure},
    table::{Row, Target, unless_absent},
};

pub fn run(bench: &Bench) -> Result<()> {
    // Blink's ids wrap past 256 events, so it has no working module for the larger size.
    let [small, large] = [250, 2500].map(|events| Compiler::ours(bench, &made_up(events)));
    let (mut small, mut large) = (small?, large?);
    let sizes = bench.rounds(|_| Ok([time(&mut small)?, time(&mut large)?]))?;
    compare(bench, "`net`, 250 events", &made_up(250))?
        .growth(sizes)
        .print();

    let job = "`net`, the longest real schema";
    let real = bench.schemas().and_then(|mut schemas| {
        schemas.sort_by_key(|(_, text)| text.len());
        let (name, text) = &schemas[schemas.len() - 1];
        compare(bench, &format!("{job}, of {name}"), text)?.print();
        Ok(())
    });
    unless_absent(job, real)
}

/// Blink counts at its faster setting: with Lune's native code, or without.
fn compare(bench: &Bench, job: &str, schema: &str) -> Result<Row> {
    let (mut blink, mut ours) = (
        Compiler::blink(bench, schema)?,
        Compiler::ours(bench, schema)?,
    );
    let [native, plain, ours] = bench.rounds(|_| {
        let [native, plain] = ["true", "false"].map(|is_native| {
            blink.command.env("LUNE_LUAU_JIT", is_native);
            time(&mut blink)
        });
        Ok([native?, plain?, time(&mut ours)?])
    })?;
    let theirs = if native.ms < plain.ms { native } else { plain };
    let row = Row::new(job).beside("Blink", [theirs.ms, ours.ms], Target::Ratio(10.0));
    Ok(row.memory(&[ours, theirs]))
}

/// Each run must write both modules anew.
fn time(compiler: &mut Compiler) -> Result<Sample> {
    let sample = measure(&mut compiler.command)?;
    for module in MODULES {
        fs::remove_file(compiler.folder.join(module))?;
    }
    Ok(sample)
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
