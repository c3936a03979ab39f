//! Reading whole files, and finding the ones that lie above a project.

use std::{
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
};

use crate::limits::SETTINGS_SIZE;

pub const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A file's bytes. More than `limit` of them is an error.
pub fn read(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    // Opening a pipe would wait for ever, and a device has no end.
    let about = fs::metadata(path)?;
    if !about.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    if about.len() > limit {
        let message = format!("it is larger than the limit of {} MiB", limit >> 20);
        return Err(io::Error::other(message));
    }
    let mut bytes = Vec::with_capacity(about.len() as usize + 1);
    fs::File::open(path)?.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A settings file's text, or `None` when there is no such file.
pub fn read_text(path: &Path) -> io::Result<Option<String>> {
    let bytes = match read(path, SETTINGS_SIZE) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        result => result?,
    };
    let text = String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = valid.split(|byte| *byte == b'\n').count();
        io::Error::other(format!(
            "line {line} is not UTF-8 text, so save the file as UTF-8"
        ))
    })?;
    Ok(Some(text.trim_start_matches(BYTE_ORDER_MARK).to_owned()))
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
