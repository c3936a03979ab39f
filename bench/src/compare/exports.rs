//! Whether exports give Blink's bytes.

use anyhow::{Context, Result};
use mlua::ObjectLike;

use crate::{
    bench::Bench,
    net::{
        compilers::compile,
        random::{self, Purpose},
        vm::Vm,
    },
};

const STRUCTS: usize = 4;
const VALUES: usize = 50;

/// Writes and reads random values of random exported types with Blink's modules and with ours, and
/// fails at the first difference
#[derive(clap::Args)]
pub struct NetExports {
    #[arg(long, default_value_t = 100)]
    schemas: u64,
}

impl NetExports {
    pub fn run(self, bench: &Bench) -> Result<()> {
        let (mut unloadable, mut written, mut read) = (0, 0, 0);
        for seed in 0..self.schemas {
            let mut schema = random::structs(
                &mut fastrand::Rng::with_seed(seed),
                STRUCTS,
                Purpose::Exports,
            );
            // Blink writes a date rightly, but misreads all that follows it, and closes holes in arrays.
            let blink_can_read = seed % 2 == 0;
            if blink_can_read {
                schema = schema
                    .replace("DateTimeMillis", "f64")
                    .replace("DateTime", "f64")
                    .replace("?[", "[");
            }
            // Where a list of no exact length has a hole, Blink may drop the items after it.
            schema = schema
                .replace("?[]", "[]")
                .replace("?[.", "[.")
                .replace("?[1", "[1");
            let vm = match Vm::new(&compile(bench, &schema)?, false) {
                Err(error) if error.to_string().contains("Out of local registers") => {
                    unloadable += 1;
                    continue;
                }
                vm => vm?,
            };
            let compared = vm
                .harness
                .call_function("compareExports", (VALUES, blink_can_read));
            let counts: (u64, u64) = compared.with_context(|| format!("in\n{schema}"))?;
            (written, read) = (written + counts.0, read + counts.1);
        }
        println!(
            "| Schemas | Of which a module does not load | Values with equal bytes | Also read alike |"
        );
        println!(
            "|---|---|---|---|\n| {} | {unloadable} | {written} | {read} |",
            self.schemas
        );
        Ok(())
    }
}
