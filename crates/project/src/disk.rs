//! Reading and writing whole files, and finding the ones that lie above a project.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

pub const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A settings file's text, or `None` when there is no such file.
pub fn read_text(path: &Path) -> io::Result<Option<String>> {
    match fs::read_to_string(path) {
        Ok(text) => Ok(Some(text.trim_start_matches(BYTE_ORDER_MARK).to_owned())),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

/// Replaces a file in one step, so that a reader or a crash never sees half of it. A link keeps
/// pointing at the file, and the file keeps its permissions.
pub fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    let path = dunce::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    // Made like any new file, since a temporary file's own permissions are private.
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    file.write_all(contents)?;
    if let Ok(old) = fs::metadata(&path) {
        if old.permissions().readonly() {
            let kind = io::ErrorKind::PermissionDenied;
            return Err(io::Error::new(kind, "the file is read-only"));
        }
        file.as_file().set_permissions(old.permissions())?;
    }
    file.persist(&path)?;
    Ok(())
}

/// The root of the git repository that holds `folder`.
pub fn repository_root(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|dir| dir.join(".git").exists())
}

/// `folder` and, inside a git repository, each folder above it up to the repository's root.
pub fn settings_folders(folder: &Path) -> impl Iterator<Item = &Path> {
    let top = repository_root(folder).unwrap_or(folder);
    folder
        .ancestors()
        .take_while(move |dir| dir.starts_with(top))
}

/// The nearest file with one of these names in the [`settings_folders`].
pub fn find_settings(folder: &Path, names: &[&str]) -> Option<PathBuf> {
    settings_folders(folder)
        .flat_map(|dir| names.iter().map(|name| dir.join(name)))
        .find(|path| path.is_file())
}
