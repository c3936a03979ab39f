//! Generators for the files that are committed but not written by hand.

mod api;
mod export;
mod notices;

use std::path::PathBuf;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about)]
enum Task {
    /// Regenerate the model of the Roblox API from its pinned sources (needs npm)
    Api {
        /// Write nothing, and fail if the committed model is stale
        #[arg(long)]
        check: bool,
    },
    /// Write the API as roblox.d.luau (for luau-lsp) and roblox.yml (for selene)
    Export {
        /// The folder to write to
        dir: PathBuf,
    },
    /// Regenerate THIRD-PARTY-NOTICES.md from the binary's dependencies
    Notices {
        /// Write nothing, and fail if the committed file is stale
        #[arg(long)]
        check: bool,
    },
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Api { check } => api::run(check),
        Task::Export { dir } => export::run(&dir),
        Task::Notices { check } => notices::run(check),
    }
}
