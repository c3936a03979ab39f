//! One file for each subcommand.

mod add;
mod build;
mod check;
mod completions;
mod deploy;
mod doctor;
mod explain;
mod install;
mod net;
mod new;
mod rollback;
mod run;
mod simulate;
mod sourcemap;
mod story;
mod test;
mod r#where;

use std::{env, path::Path};

use conductor_diagnostic::Diagnostic;

use crate::output::{self, Exit};

#[derive(clap::Subcommand)]
pub enum Command {
    New(new::New),
    Add(add::Add),
    Install(install::Install),
    Check(check::Check),
    Test(test::Test),
    Run(run::Run),
    Story(story::Story),
    Build(build::Build),
    Deploy(deploy::Deploy),
    Rollback(rollback::Rollback),
    Simulate(simulate::Simulate),
    Net(net::Net),
    Where(r#where::Where),
    Explain(explain::Explain),
    Sourcemap(sourcemap::Sourcemap),
    Doctor(doctor::Doctor),
    Completions(completions::Completions),
}

impl Command {
    pub fn run(self) -> Exit {
        match self {
            Self::New(command) => command.run(),
            Self::Add(command) => command.run(),
            Self::Completions(command) => command.run(),
            Self::Doctor(command) => command.run(),
            Self::Install(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Build(command) => command.run(),
            Self::Deploy(command) => command.run(),
            Self::Rollback(command) => command.run(),
            Self::Net(command) => command.run(),
            Self::Where(command) => command.run(),
            Self::Explain(command) => command.run(),
            Self::Sourcemap(command) => command.run(),
            Self::Run(command) => command.run(),
            Self::Story(command) => command.run(),
            Self::Simulate(command) => command.run(),
            Self::Test(command) => command.run(),
        }
    }
}

fn is_ci() -> bool {
    env::var_os("CI").is_some_and(|value| !["", "0", "false"].iter().any(|no| value == *no))
}

/// Brings a Conductor game's runtime and npm packages up to date, as every command that reads a game
/// does first.
pub fn restore(project_file: &Path) -> Result<(), Box<Diagnostic>> {
    let result = conductor_scaffold::restore(project_file, &output::progress);
    output::erase_progress();
    result
}

/// The version alone would not tell two builds between releases apart.
fn build_identity() -> Option<String> {
    let binary = env::current_exe().and_then(std::fs::metadata).ok()?;
    Some(format!(
        "{} {} {:?}",
        *crate::VERSION,
        binary.len(),
        binary.modified().ok()?
    ))
}
