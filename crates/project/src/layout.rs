//! Facts about a game's project files and folders, which rules turn into findings.

use conductor_diagnostic::Location;

use crate::MissingPackage;

#[derive(Debug, Default)]
pub struct Layout {
    pub missing_paths: Vec<MissingPath>,
    pub missing_packages: Vec<MissingPackage>,
    pub unknown_keys: Vec<UnknownKey>,
    pub ignore_globs: Vec<IgnoreGlob>,
    /// Every file in a folder that the project mounts, whether or not Rojo has a use for it.
    pub listed_files: Vec<String>,
}

/// A required `$path` that is not on the disk, and that no package manager would put there.
#[derive(Debug)]
pub struct MissingPath {
    pub location: Location,
    /// Relative to the project folder.
    pub path: String,
}

/// A key of a project, meta or JSON model file that Rojo does not know.
#[derive(Debug)]
pub struct UnknownKey {
    pub location: Location,
    pub key: String,
    /// The keys that Rojo knows in that position.
    pub known: &'static [&'static str],
    /// Rojo refuses the file, where it would otherwise pass over the key.
    pub refused: bool,
}

/// One entry of a project's `globIgnorePaths`.
#[derive(Debug)]
pub struct IgnoreGlob {
    pub location: Location,
    /// Without the `!` that negates it.
    pub pattern: String,
    /// The folder that it is relative to.
    pub folder: String,
    /// It matched something in a mounted folder.
    pub matched: bool,
}
