//! The time to compile a schema, as a whole process.

use std::fs;

use anyhow::Result;

use super::compilers::Compilers;
use crate::timing::{measure, median};

/// Blink has ids for no more.
const BLINK_EVENTS: usize = 256;

fn synthetic(events: usize) -> String {
    let event = |it: usize| {
        let from = ["Server", "Client"][it % 2];
        format!(
            "struct Data{it} {{\n\tid: u16,\n\tname: string(..40),\n\tpath: vector[..8],\n\tmode: enum {{ A, B, C{it} }}?,\n}}\n\
             event Send{it} {{ From: {from}, Type: Reliable, Call: ManyAsync, Data: Data{it} }}\n\n"
        )
    };
    (0..events).map(event).collect()
}

pub fn run(compilers: &Compilers, schemas: &[(String, String)]) -> Result<()> {
    println!("\n| Schema | Blink | Conductor | Ratio |\n|---|---|---|---|");
    let real = schemas
        .iter()
        .map(|(name, text)| (name.clone(), text.clone(), true));
    let made = [250, 2500].map(|it| (format!("{it} events"), synthetic(it), it <= BLINK_EVENTS));
    for (name, schema, blink_can) in real.chain(made) {
        let root = tempfile::tempdir()?;
        let [mut blink, mut ours] = compilers.commands(root.path(), &schema)?;
        let (mut their_times, mut our_times) = (Vec::new(), Vec::new());
        for _ in 0..compilers.subject.runs {
            if blink_can {
                their_times.push(measure(&mut blink)?.ms);
            }
            our_times.push(measure(&mut ours)?.ms);
            // We would leave a module that is already right unwritten.
            for module in ["ours/Server.luau", "ours/Client.luau"] {
                fs::remove_file(root.path().join(module))?;
            }
        }
        let ours = median(our_times);
        match blink_can.then(|| median(their_times)) {
            Some(theirs) => println!(
                "| {name} | {theirs:.0} ms | {ours:.1} ms | {:.0}x |",
                theirs / ours
            ),
            None => println!("| {name} | | {ours:.1} ms | |"),
        }
    }
    Ok(())
}
