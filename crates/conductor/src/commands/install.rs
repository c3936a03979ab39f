use std::time::Duration;

use crate::{
    flags::ProjectArgument,
    output::{self, Exit},
};

/// Write Conductor's runtime into a game, and install its npm, Wally and pesde packages
#[derive(clap::Args)]
pub struct Install {
    #[command(flatten)]
    project: ProjectArgument,
    /// How long each package manager may take
    #[arg(long, value_name = "SECONDS", default_value_t = conductor_scaffold::TIME_LIMIT.as_secs())]
    timeout: u64,
}

impl Install {
    pub fn run(self) -> Exit {
        let limit = Duration::from_secs(self.timeout);
        let installed = (self.project.locate()).and_then(|project_file| {
            conductor_scaffold::install(&project_file, limit, &output::progress)
        });
        match installed {
            Ok(done) if done.is_empty() => {
                output::print_plain("This game has nothing to install.\n", Exit::Success)
            }
            Ok(done) => output::print_plain(&(done.join("\n") + "\n"), Exit::Success),
            Err(fault) => output::refuse(&fault),
        }
    }
}
