//! A copy in memory of everything on the disk that Rojo would look at.
//!
//! Rojo builds from this copy, not from the disk. That lets one bad file be swapped for a harmless
//! one, gives the same tree whether or not the file system minds letter case, and yields a key for
//! caching the tree.

use std::{
    collections::BTreeMap,
    hash::Hash,
    path::{Path, PathBuf},
};

use librojo::{InstanceContext, Middleware};
use xxhash_rust::xxh3::Xxh3;

use crate::{FileId, project_file::ProjectFile};

/// Paths are absolute and spelled as Rojo will spell them, with any `..` left in.
#[derive(Default)]
pub struct Mirror(pub BTreeMap<PathBuf, Entry>);

pub enum Entry {
    Folder,
    /// Rojo gets only the id, which comes back as the script's `Source`.
    Script(FileId),
    Project(Box<ProjectFile>),
    Content(Content),
    /// A file that Rojo has no use for.
    Unused,
}

/// A meta, model or data file.
pub struct Content {
    /// `None` for a meta file.
    pub middleware: Option<Middleware>,
    /// Holds the sync rules in force where the file lies.
    pub context: InstanceContext,
    /// `None` once the file is known to be bad.
    pub bytes: Option<Vec<u8>>,
}

impl Content {
    pub fn is_json(&self) -> bool {
        matches!(
            self.middleware,
            None | Some(Middleware::Json | Middleware::JsonModel)
        )
    }
}

impl Mirror {
    /// Changes whenever the tree might. Editing a script leaves it as it is.
    pub fn key(&self) -> u128 {
        let mut hasher = Xxh3::new();
        for (path, entry) in &self.0 {
            path.as_os_str().hash(&mut hasher);
            std::mem::discriminant(entry).hash(&mut hasher);
            match entry {
                Entry::Folder | Entry::Unused => {}
                Entry::Script(id) => id.hash(&mut hasher),
                Entry::Project(file) => (&file.text, file.json.to_string()).hash(&mut hasher),
                Entry::Content(content) => content.bytes.hash(&mut hasher),
            }
        }
        hasher.digest128()
    }
}

pub enum FileKind {
    Script,
    Project,
    Meta,
    Content(Middleware),
    Unused,
}

/// What Rojo will take a file for, as far as reading it goes.
pub fn kind_of(path: &Path, context: &InstanceContext) -> FileKind {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let (stem, extension) = name.rsplit_once('.').unwrap_or_default();
    let is_json = matches!(extension, "json" | "jsonc");
    if is_json && stem.ends_with(".meta") {
        return FileKind::Meta;
    }
    // A folder's init file is found before any sync rule applies.
    let is_init = matches!(stem, "init" | "init.server" | "init.client" | "init.plugin")
        && matches!(extension, "lua" | "luau");
    let middleware = match (context.get_user_sync_rule(path), extension) {
        (Some(rule), _) if !is_init => rule.middleware,
        (_, "lua" | "luau") => Middleware::ModuleScript,
        _ if is_json && stem.ends_with(".project") => Middleware::Project,
        _ if is_json && stem.ends_with(".model") => Middleware::JsonModel,
        _ if is_json => Middleware::Json,
        (_, "toml") => Middleware::Toml,
        (_, "yml" | "yaml") => Middleware::Yaml,
        (_, "csv") => Middleware::Csv,
        (_, "txt") => Middleware::Text,
        (_, "rbxm") => Middleware::Rbxm,
        (_, "rbxmx") => Middleware::Rbxmx,
        _ => Middleware::Ignore,
    };
    match middleware {
        Middleware::Ignore => FileKind::Unused,
        Middleware::Project => FileKind::Project,
        Middleware::Json
        | Middleware::JsonModel
        | Middleware::Toml
        | Middleware::Yaml
        | Middleware::Csv
        | Middleware::Text
        | Middleware::Rbxm
        | Middleware::Rbxmx => FileKind::Content(middleware),
        _ => FileKind::Script,
    }
}
