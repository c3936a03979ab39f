//! The arguments that several subcommands take.

use std::{
    env,
    path::{Path, PathBuf},
};

use conductor_diagnostic::Diagnostic;
use conductor_harness::{SignalMode, playtest::Playtest};
use conductor_project::{Config, locate};

use crate::commands::restore;

#[derive(clap::Args)]
pub struct ProjectArgument {
    /// A Rojo project file, or its folder [default: the nearest one upward]
    pub project: Option<PathBuf>,
}

impl ProjectArgument {
    pub fn locate(&self) -> Result<PathBuf, Box<Diagnostic>> {
        match (&self.project, env::current_dir()) {
            (None, Ok(here)) => locate::nearest_project_file(&here),
            (path, _) => locate::project_file(path.as_deref().unwrap_or(".".as_ref())),
        }
    }

    /// As [`Self::locate`], with the game made ready to be read.
    pub fn open(&self) -> Result<PathBuf, Box<Diagnostic>> {
        let project_file = self.locate()?;
        restore(&project_file)?;
        Ok(project_file)
    }

    /// No file is named, so any of the folder's projects may be used.
    pub fn leaves_a_choice(&self) -> bool {
        !self.project.as_deref().is_some_and(Path::is_file)
    }
}

#[derive(clap::Args)]
pub struct PlaceArgument {
    /// A saved place (.rbxl or .rbxlx) that holds the world [default: `place` under [boot] in conductor.toml]
    #[arg(long, value_name = "FILE")]
    pub place: Option<PathBuf>,
}

impl PlaceArgument {
    pub fn playtest(&self, project: &ProjectArgument) -> Result<Playtest, Box<Diagnostic>> {
        let project_file = project.open()?;
        let folder = project_file.parent().unwrap_or(&project_file);
        let place = match &self.place {
            Some(named) => Some(named.clone()),
            None => Config::load(folder)?.boot.place.map(|it| folder.join(it)),
        };
        Playtest::load(&project_file, place.as_deref())
    }
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Human,
    /// One object
    Json,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Signals {
    Deferred,
    Immediate,
}

impl Signals {
    pub fn mode(self) -> SignalMode {
        match self {
            Self::Deferred => SignalMode::Deferred,
            Self::Immediate => SignalMode::Immediate,
        }
    }
}

/// `in_words` is `most` as the complaint says it.
pub fn seconds_up_to(text: &str, most: f64, in_words: &str) -> Result<f64, String> {
    let seconds = text.parse().ok().filter(|it| (0.0..=most).contains(it));
    seconds.ok_or_else(|| format!("it must be a number of seconds, from 0 up to {in_words}"))
}
