use clap_complete::Shell;

use crate::output::{self, Exit};

/// Print a script that completes Conductor's subcommands and flags in a shell
#[derive(clap::Args)]
pub struct Completions {
    #[arg(value_enum)]
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Exit {
        let mut script = Vec::new();
        let mut command = <crate::Cli as clap::CommandFactory>::command();
        clap_complete::generate(self.shell, &mut command, "conductor", &mut script);
        output::print_plain(&String::from_utf8_lossy(&script), Exit::Success)
    }
}
