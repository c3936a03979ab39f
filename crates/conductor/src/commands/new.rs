use std::path::PathBuf;

use crate::output::{self, Exit};

/// Write a new game into an empty folder
#[derive(clap::Args)]
pub struct New {
    /// The folder, which is made if it is not there
    dir: PathBuf,
}

impl New {
    pub fn run(self) -> Exit {
        let project_file = match conductor_scaffold::new_game(&self.dir) {
            Ok(project_file) => project_file,
            Err(fault) => return output::refuse(&fault),
        };
        let dir = self.dir.display();
        if let Err(mut fault) = super::restore(&project_file) {
            let cause = &fault.message;
            fault.message = format!(
                "the game is in {dir}, and `conductor install` will finish it, but {cause}"
            );
            return output::refuse(&fault);
        }
        let text = format!(
            "Wrote a game to {dir}. In that folder, run `conductor check`, and then `rojo serve`.\n"
        );
        output::print_plain(&text, Exit::Success)
    }
}
