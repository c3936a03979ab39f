//! Times Conductor beside its peers, and prints one Markdown table. Games and peers are not part of
//! the project, so it is told where they are.

mod bench;
mod checkers;
mod compare;
mod copy;
mod folder;
mod jobs;
mod multiply;
mod net;
mod process;
mod table;

use std::{env, process::Command};

use anyhow::{Result, ensure};
use clap::{Parser, ValueEnum};

use bench::Bench;
use compare::Comparison;
use jobs::Job;

#[derive(Parser)]
#[command(about)]
struct Arguments {
    #[command(flatten)]
    bench: Bench,
    /// Run only these [default: all]
    #[arg(long, value_delimiter = ',')]
    jobs: Vec<Job>,
    /// Print the rows of this one job
    #[arg(long, hide = true)]
    rows_of: Option<Job>,
    #[command(subcommand)]
    comparison: Option<Comparison>,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    match (arguments.comparison, arguments.rows_of) {
        (Some(comparison), _) => comparison.run(&arguments.bench),
        (_, Some(job)) => table::unless_absent(&job.name(), job.run(&arguments.bench)),
        _ if arguments.jobs.is_empty() => print_table(Job::value_variants()),
        _ => print_table(&arguments.jobs),
    }
}

/// Each job has a process of its own, since a child's peak memory starts at its parent's.
fn print_table(jobs: &[Job]) -> Result<()> {
    println!("{}", table::HEADER);
    let mut failed = Vec::new();
    for name in jobs.iter().map(Job::name) {
        let mut job = Command::new(env::current_exe()?);
        job.args(env::args_os().skip(1)).args(["--rows-of", &name]);
        if !job.status()?.success() {
            table::not_measured(&name, "it failed");
            failed.push(name);
        }
    }
    ensure!(failed.is_empty(), "{} failed", failed.join(", "));
    Ok(())
}
