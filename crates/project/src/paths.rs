//! Paths as users see them: relative to the project folder and `/`-separated on every system.

use std::path::{Component, Path, PathBuf};

/// Resolves `.` and `..` without looking at the disk.
pub fn normalize(path: &Path) -> PathBuf {
    let mut out = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => drop(out.pop()),
            other => out.push(other),
        }
    }
    out
}

/// The absolute `path` as seen from the absolute folder `root`.
pub fn relative(root: &Path, path: &Path) -> String {
    let path = normalize(path);
    let shared = std::iter::zip(root.components(), path.components())
        .take_while(|(ours, theirs)| ours == theirs)
        .count();
    if shared == 0 {
        return path.to_string_lossy().replace('\\', "/");
    }
    let up = root.components().skip(shared).map(|_| "..".into());
    let down = path.iter().skip(shared).map(|part| part.to_string_lossy());
    up.chain(down).collect::<Vec<_>>().join("/")
}

/// `path` seen from `folder`, with `.` and `..` resolved as far as they can be.
pub fn join(folder: &str, path: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    for part in folder.split('/').chain(path.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

pub fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

pub fn name_of(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// Windows keeps these names for devices, in any letter case and whatever follows the first dot.
pub fn is_device(stem: &str) -> bool {
    let stem = stem.to_ascii_lowercase();
    match stem.strip_suffix(|it: char| it.is_ascii_digit()) {
        Some(port) => ["com", "lpt"].contains(&port),
        None => ["aux", "con", "nul", "prn"].contains(&stem.as_str()),
    }
}

/// Whether `path` is `folder` or lies inside it.
pub fn is_within(path: &str, folder: &str) -> bool {
    folder.is_empty()
        || path
            .strip_prefix(folder)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}
