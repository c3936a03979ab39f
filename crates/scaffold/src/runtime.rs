//! Keeps a game's copy of the runtime the same as the binary's.

use std::{fs, path::Path};

use conductor_project::{RUNTIME_FOLDER, SERVER_RUNTIME_FOLDER, disk, paths};

use crate::{
    Result,
    embedded::{RUNTIME, SERVER_RUNTIME},
    remove, write,
};

/// Whether a project mounts something that Conductor writes. This is asked before the tree can be
/// built, since that is part of the tree.
pub fn mounts(project_file: &Path, path: &str) -> bool {
    let text = disk::read_text(project_file)
        .ok()
        .flatten()
        .unwrap_or_default();
    text.replace(r"\\", "/").contains(path)
}

/// Returns whether anything had to change.
pub fn sync(root: &Path) -> Result<bool> {
    Ok(sync_folder(&root.join(RUNTIME_FOLDER), RUNTIME)?
        | sync_folder(&root.join(SERVER_RUNTIME_FOLDER), SERVER_RUNTIME)?)
}

fn sync_folder(folder: &Path, files: &[(&str, &str)]) -> Result<bool> {
    // It lists the files that were last written. Only those are ever deleted.
    let record_file = folder.with_extension("txt");
    let recorded = disk::read_text(&record_file)
        .ok()
        .flatten()
        .unwrap_or_default();
    let mut changed = false;
    for old in recorded
        .lines()
        .filter(|old| files.iter().all(|(path, _)| path != old))
    {
        let path = paths::normalize(&folder.join(old));
        if !path.starts_with(folder) {
            continue;
        }
        changed |= remove(&path)?;
        // Rojo would build an empty folder too. One that holds anything stays.
        let parents = path
            .ancestors()
            .skip(1)
            .take_while(|parent| *parent != folder);
        let _ = parents.map(fs::remove_dir).find(|removed| removed.is_err());
    }
    for (path, text) in files {
        changed |= write(&folder.join(path), text)?;
    }
    let record: String = files.iter().map(|(path, _)| format!("{path}\n")).collect();
    Ok(write(&record_file, &record)? || changed)
}
