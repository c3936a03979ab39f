//! One file for each subcommand.

mod check;
mod explain;
mod sourcemap;
mod test;

use std::path::PathBuf;

use conductor_diagnostic::Diagnostic;
use conductor_project::locate;

use crate::output::Exit;

#[derive(clap::Subcommand)]
pub enum Command {
    Check(check::Check),
    Explain(explain::Explain),
    Sourcemap(sourcemap::Sourcemap),
    Test(test::Test),
}

impl Command {
    pub fn run(self) -> Exit {
        match self {
            Self::Check(command) => command.run(),
            Self::Explain(command) => command.run(),
            Self::Sourcemap(command) => command.run(),
            Self::Test(command) => command.run(),
        }
    }
}

fn is_ci() -> bool {
    std::env::var_os("CI").is_some_and(|value| !["", "0", "false"].iter().any(|no| value == *no))
}

#[derive(clap::Args)]
struct ProjectArgument {
    /// A Rojo project file, or its folder [default: the nearest one upward]
    project: Option<PathBuf>,
}

impl ProjectArgument {
    fn locate(&self) -> Result<PathBuf, Box<Diagnostic>> {
        match (&self.project, std::env::current_dir()) {
            (None, Ok(here)) => locate::nearest_project_file(&here),
            (path, _) => locate::project_file(path.as_deref().unwrap_or(".".as_ref())),
        }
    }
}
