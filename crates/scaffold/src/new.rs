//! `conductor new`.

use std::{
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
};

use conductor_diagnostic::{Diagnostic, Location};

use crate::{Result, cannot_write, embedded::TEMPLATE, write};

/// Writes the template into a folder that is empty, or is a repository with nothing checked out, and
/// returns the absolute path of its project file.
pub fn new_game(folder: &Path) -> Result<PathBuf> {
    let refuse = |message: String| {
        let fault = Diagnostic::error("new", Location::file(folder.display().to_string()), message);
        Err(Box::new(fault.help("name a new or empty folder")))
    };
    match fs::read_dir(folder) {
        Ok(entries) => {
            let names = entries.flatten().map(|entry| entry.file_name());
            if let Some(name) = names.filter(|name| name != ".git").min() {
                return refuse(format!(
                    "this folder is not empty: it holds {}",
                    name.display()
                ));
            }
        }
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        Err(error) => return refuse(format!("cannot use this as a folder: {error}")),
    }
    let written = TEMPLATE
        .iter()
        .try_for_each(|(path, text)| write(&folder.join(path), text));
    if written.is_err() {
        // The folder was empty, so these are ours, and a second try must not be refused over them.
        for first in TEMPLATE
            .iter()
            .filter_map(|(path, _)| path.split('/').next())
        {
            let path = folder.join(first);
            let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
        }
    }
    written?;
    dunce::canonicalize(folder.join("default.project.json"))
        .map_err(|error| cannot_write(folder, &error))
}
