//! The steps that wrap another tool, and the reading of files that they share.

pub mod boot;
pub mod events;
pub mod format;
pub mod format_settings;
pub mod index;
pub mod lint;
mod lint_library;
pub mod network;
pub mod project;
pub mod read;
pub mod runnable;
pub mod specs;
pub mod types;

use conductor_project::{Game, SourceFile, config::Globs};

/// Whether a step whose own ignore list is `ignore` looks at the file.
pub fn is_checked(game: &Game, file: &SourceFile, ignore: &Globs) -> bool {
    let is_ignored = game.config.ignore.cover(&file.path) || ignore.cover(&file.path);
    file.text.is_some() && !file.in_package && !is_ignored
}

/// As [`is_checked`], for the steps that judge style. Nobody can restyle a generated module.
pub fn is_styled(game: &Game, file: &SourceFile, ignore: &Globs) -> bool {
    is_checked(game, file, ignore) && !network::is_generated(file)
}
