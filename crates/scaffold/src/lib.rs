//! Writes what a game starts from and runs on: the template, the runtime, and its packages.

mod add;
pub mod doctor;
mod install;
mod managers;
mod new;
mod profile_store;
mod runtime;
mod skeletons;
mod tool;

/// Each file's `/`-separated path, and its text.
mod embedded {
    include!(concat!(env!("OUT_DIR"), "/embedded.rs"));
}

use std::{io, path::Path};

use conductor_diagnostic::{Diagnostic, Location};

pub use add::{Addition, Kind};
pub use install::{TIME_LIMIT, install, restore};
pub use new::new_game;

type Result<T> = std::result::Result<T, Box<Diagnostic>>;

fn failure(file: &str, message: impl Into<String>, help: impl Into<String>) -> Box<Diagnostic> {
    Box::new(Diagnostic::error("install", Location::file(file), message).help(help))
}

fn cannot_write(path: &Path, error: &io::Error) -> Box<Diagnostic> {
    let help = "make the folder writable, close any program that holds the file, and run again";
    failure(
        &path.display().to_string(),
        format!("cannot write this: {error}"),
        help,
    )
}

fn write(path: &Path, text: &str) -> Result<()> {
    std::fs::create_dir_all(path.with_file_name(""))
        .and_then(|()| conductor_project::disk::write_atomically(path, text.as_bytes()))
        .map_err(|error| cannot_write(path, &error))
}

/// Returns whether it wrote. An untouched file wakes no watcher.
fn write_if_changed(path: &Path, text: &str) -> Result<bool> {
    if std::fs::read(path).is_ok_and(|old| old == text.as_bytes()) {
        return Ok(false);
    }
    write(path, text).map(|()| true)
}
