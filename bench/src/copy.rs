//! Working copies of a game, so that a benchmark never changes the original.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::Result;
use conductor_project::Game;

/// The Luau runtime in this repository.
pub fn runtime() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../runtime")
}

/// Copies a game, with the cache left out and with formatting turned on.
pub fn copy_game(from: &Path, to: &Path) -> Result<()> {
    let entries = ignore::WalkBuilder::new(from)
        .standard_filters(false)
        .filter_entry(|entry| entry.file_name() != ".git" && entry.file_name() != ".conductor")
        .build();
    for entry in entries {
        let entry = entry?;
        let target = to.join(entry.path().strip_prefix(from)?);
        if entry.path().is_dir() {
            fs::create_dir_all(target)?;
        } else {
            fs::copy(entry.path(), target)?;
        }
    }
    if !to.join("stylua.toml").exists() && !to.join(".stylua.toml").exists() {
        fs::write(to.join("stylua.toml"), "")?;
    }
    Ok(())
}

/// Copies a library without its specs, fully optimised, and native only if `directive` says so.
pub fn copy_compiled_as(from: &Path, to: &Path, directive: &str) -> Result<()> {
    for entry in ignore::Walk::new(from).flatten() {
        if entry.path().is_file() && !entry.file_name().to_string_lossy().contains(".spec.") {
            let target = to.join(entry.path().strip_prefix(from)?);
            fs::create_dir_all(target.with_file_name(""))?;
            let text = fs::read_to_string(entry.path())?.replace("--!native", "");
            fs::write(target, format!("{directive}--!optimize 2\n{text}"))?;
        }
    }
    Ok(())
}

/// The files that `conductor check` reports on.
pub struct Scripts {
    pub paths: Vec<String>,
    pub lines: usize,
    pub is_place: bool,
}

impl Scripts {
    pub fn of(folder: &Path) -> Result<Self> {
        let game = Game::load(folder)?;
        let own = || {
            game.scripts()
                .map(|(.., file)| file)
                .filter(|file| !file.in_package)
        };
        Ok(Self {
            paths: own().map(|file| file.path.clone()).collect(),
            lines: own().map(|file| file.text_or_empty().lines().count()).sum(),
            is_place: game.tree.is_place(),
        })
    }

    /// The file to edit in one of several runs. They are spread evenly over the game.
    pub fn pick(&self, run: usize, runs: usize) -> &str {
        &self.paths[(2 * run + 1) * self.paths.len() / (2 * runs)]
    }
}
