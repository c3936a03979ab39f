//! Keeps a game's copy of the runtime the same as the binary's.

use std::{fs, io::ErrorKind, path::Path};

use conductor_project::{RUNTIME_FOLDER, disk, paths};

use crate::{Result, cannot_write, embedded::RUNTIME, write};

/// The files that were last written. Only these are ever deleted.
const RECORD: &str = ".conductor/runtime.txt";

/// Whether a project mounts the runtime, which makes it a Conductor game's. This is asked before the
/// tree can be built, since the runtime is part of the tree.
pub fn is_mounted_by(project_file: &Path) -> bool {
    let text = disk::read_text(project_file)
        .ok()
        .flatten()
        .unwrap_or_default();
    text.replace(r"\\", "/").contains(RUNTIME_FOLDER)
}

/// Returns whether anything had to change.
pub fn sync(root: &Path) -> Result<bool> {
    let folder = root.join(RUNTIME_FOLDER);
    let recorded = disk::read_text(&root.join(RECORD))
        .ok()
        .flatten()
        .unwrap_or_default();
    let mut changed = false;
    for old in recorded
        .lines()
        .filter(|old| RUNTIME.iter().all(|(path, _)| path != old))
    {
        let path = paths::normalize(&folder.join(old));
        if !path.starts_with(&folder) {
            continue;
        }
        match fs::remove_file(&path) {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                return Err(cannot_write(&path, &error));
            }
            _ => changed = true,
        }
        // Rojo would build an empty folder too. One that holds anything stays.
        let parents = path
            .ancestors()
            .skip(1)
            .take_while(|parent| *parent != folder);
        let _ = parents.map(fs::remove_dir).find(|removed| removed.is_err());
    }
    let record: String = RUNTIME
        .iter()
        .map(|(path, _)| format!("{path}\n"))
        .collect();
    let files = RUNTIME
        .iter()
        .map(|(path, text)| (folder.join(path), *text));
    for (path, text) in files.chain([(root.join(RECORD), &*record)]) {
        if !fs::read(&path).is_ok_and(|old| old == text.as_bytes()) {
            write(&path, text)?;
            changed = true;
        }
    }
    Ok(changed)
}
