//! Times Conductor beside its peers. Games and peers are not part of the project, so each benchmark
//! is told where they are. It prints a Markdown table.

mod check;
mod copy;
mod scale;
mod timing;

use clap::Parser;

#[derive(Parser)]
#[command(about)]
enum Benchmark {
    Check(check::Check),
    Scale(scale::Scale),
}

fn main() -> anyhow::Result<()> {
    match Benchmark::parse() {
        Benchmark::Check(benchmark) => benchmark.run(),
        Benchmark::Scale(benchmark) => benchmark.run(),
    }
}
