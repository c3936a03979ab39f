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
        let written = conductor_scaffold::new_game(&self.dir);
        if let Err(fault) = written.and_then(|project_file| super::restore(&project_file)) {
            return output::refuse(&fault);
        }
        let dir = self.dir.display();
        let text = format!(
            "Wrote a game to {dir}. In that folder, run `conductor check`, and then `rojo serve`.\n"
        );
        output::print_plain(&text, Exit::Success)
    }
}
