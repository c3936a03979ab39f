//! The project holds no scripts to check, so a pass would mean nothing.
//!
//! Usually the command was pointed at the wrong project file, a `$path` leads to the wrong folder,
//! or a glob ignores everything. Packages, and scripts inside model files, do not count.

use conductor_diagnostic::{Diagnostic, Location};

use super::Context;

pub const NAME: &str = "empty-tree";

pub fn check(cx: &Context) -> Vec<Diagnostic> {
    let game = cx.game;
    let mut own = game.scripts().filter(|(.., file)| !file.in_package);
    if own.any(|(.., file)| !game.config.ignore.cover(&file.path)) {
        return Vec::new();
    }
    // A missing path or a refused file is the likelier cause, and is reported as that.
    if !game.layout.missing_paths.is_empty() || !game.faults.is_empty() {
        return Vec::new();
    }
    let message = "this project holds no scripts to check, so a pass would mean nothing";
    let help = "look at its `$path` entries, and at the globs that ignore files";
    vec![Diagnostic::error(NAME, Location::file(&game.project_file), message).help(help)]
}
