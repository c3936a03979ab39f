//! Finding the project file that a command is about.

use std::{
    fs,
    path::{Path, PathBuf},
};

use conductor_diagnostic::{Diagnostic, Location};
use librojo::{DEFAULT_PROJECT_NAMES, Project};

fn failure(path: &Path, message: impl Into<String>) -> Box<Diagnostic> {
    let location = Location::file(path.display().to_string());
    let help = "name a Rojo project file, or the folder that holds default.project.json";
    Box::new(Diagnostic::error("no-project", location, message).help(help))
}

/// The absolute path of the project file that `path` is or holds.
pub fn project_file(path: &Path) -> Result<PathBuf, Box<Diagnostic>> {
    let full = dunce::canonicalize(path)
        .map_err(|error| failure(path, format!("cannot open this path: {error}")))?;
    if full.is_dir() {
        return project_in(&full)?
            .ok_or_else(|| failure(path, "this folder holds no Rojo project file"));
    }
    if !Project::is_project_file(&full) {
        return Err(failure(path, "a project file's name ends in .project.json"));
    }
    Ok(full)
}

/// The project file in the absolute `folder`, or in the nearest folder above it that has one.
pub fn nearest_project_file(folder: &Path) -> Result<PathBuf, Box<Diagnostic>> {
    for candidate in folder.ancestors() {
        if let Some(file) = project_in(candidate)? {
            return project_file(&file);
        }
    }
    let message = "there is no Rojo project file in this folder or above it";
    Err(failure(folder, message))
}

fn project_in(folder: &Path) -> Result<Option<PathBuf>, Box<Diagnostic>> {
    let mut defaults = DEFAULT_PROJECT_NAMES.iter().map(|name| folder.join(name));
    if let Some(default) = defaults.find(|path| path.is_file()) {
        return Ok(Some(default));
    }
    let mut names: Vec<String> = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .filter(|entry| Project::is_project_file(&entry.path()))
        .map(|entry| entry.file_name().to_string_lossy().into_owned())
        .collect();
    names.sort();
    match names.as_slice() {
        [] => Ok(None),
        [only] => Ok(Some(folder.join(only))),
        _ => Err(failure(
            folder,
            format!(
                "none of these projects is the default: {}",
                names.join(", ")
            ),
        )),
    }
}
