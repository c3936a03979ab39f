//! Comparisons of results with the peers', which time nothing.

mod agreement;
mod builds;
mod exports;
mod survival;

use std::path::PathBuf;

use anyhow::Result;

use crate::{
    bench::{Bench, absolute},
    folder::Folder,
};

#[derive(clap::Subcommand)]
pub enum Comparison {
    Agreement(agreement::Agreement),
    NetExports(exports::NetExports),
    /// Whether each project builds to the same instances as in Rojo
    Builds {
        #[arg(value_parser = absolute, required = true)]
        projects: Vec<PathBuf>,
    },
    /// Whether each place or model survives a splice, as Lune reads it
    Survival {
        #[arg(value_parser = absolute, required = true)]
        files: Vec<PathBuf>,
    },
}

impl Comparison {
    pub fn run(self, bench: &Bench) -> Result<()> {
        let folder = Folder::empty(bench)?;
        match self {
            Self::Agreement(agreement) => agreement.run(&folder),
            Self::NetExports(exports) => exports.run(bench),
            Self::Builds { projects } => builds::compare(&folder, &projects),
            Self::Survival { files } => survival::judge(&folder, &files),
        }
    }
}
