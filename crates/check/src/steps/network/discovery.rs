//! Finds a game's schemas. Rojo has no use for them, so they can be anywhere.

use std::{collections::BTreeSet, path::Path};

use conductor_net::{
    Files,
    header::{self, Author},
};
use conductor_project::{Game, PESDE_FOLDERS, SourceFile, WALLY_FOLDERS, paths};
use ignore::WalkBuilder;

use crate::network::Disk;

#[derive(Default)]
pub struct Schemas {
    pub blink: BTreeSet<String>,
    /// Zap's, which matter only when they write the same files.
    pub zap: BTreeSet<String>,
}

pub fn schemas(game: &Game) -> Schemas {
    let mounted = game.mounted.clone();
    // What the project mounts has been listed already, unless it keeps some of that from Rojo.
    let is_listed = game.layout.ignore_globs.iter().all(|it| !it.matched);
    let mut walk = WalkBuilder::new(&game.root);
    walk.hidden(false)
        .ignore(false)
        .git_exclude(false)
        .git_global(false)
        .require_git(false)
        .parents(false);
    walk.filter_entry(move |entry| {
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy());
        let is_store = [".git", ".conductor", "node_modules", "_Index"].contains(&&*name)
            || PESDE_FOLDERS.contains(&&*name);
        let is_store =
            is_store || WALLY_FOLDERS.iter().any(|it| it.0 == name) && path.join("_Index").exists();
        let is_another_project = || {
            path.join("default.project.json").is_file()
                && !mounted.iter().any(|it| it.starts_with(path))
        };
        !(entry.file_type().is_some_and(|it| it.is_dir())
            && (is_store
                || (is_listed && mounted.iter().any(|it| it == path))
                || is_another_project()))
    });
    let walked = walk
        .build()
        .flatten()
        .filter(|it| language(it.path()).is_some() && it.path().is_file());
    let walked = walked.map(|it| paths::relative(&game.root, it.path()));
    let listed = game
        .layout
        .listed_files
        .iter()
        .filter(|it| language(it.as_ref()).is_some())
        .cloned();
    // A module says what it was made from, which finds a schema of any name or outside the folder.
    let named = game
        .scripts()
        .filter_map(|(.., file)| source_of(game, file));
    let named = named.filter(|it| game.root.join(it).is_file());

    let mut schemas = Schemas::default();
    for path in walked
        .chain(listed)
        .chain(named)
        .filter(|it| is_wanted(game, it))
    {
        match language(path.as_ref()) {
            Some("zap") => schemas.zap.insert(path),
            _ => schemas.blink.insert(path),
        };
    }
    schemas
}

pub fn is_wanted(game: &Game, schema: &str) -> bool {
    let config = &game.config;
    !(game.is_package(schema) || config.ignore.cover(schema) || config.network.ignore.cover(schema))
}

/// The schema that one of the game's own modules says that it was made from.
pub fn source_of(game: &Game, file: &SourceFile) -> Option<String> {
    match header::author(file.text_or_empty()) {
        Author::Conductor(source) if !file.in_package => {
            Some(Disk(&game.root).resolve(&file.path, source))
        }
        _ => None,
    }
}

/// Blink's users also call a schema `.blink`, or `.config/blink`.
fn language(path: &Path) -> Option<&'static str> {
    let name = path.file_name()?.to_str()?;
    let extension = match name.rsplit_once('.') {
        Some((_, extension)) => extension,
        None => Some(name).filter(|_| path.parent().is_some_and(|it| it.ends_with(".config")))?,
    };
    ["blink", "zap"]
        .into_iter()
        .find(|it| it.eq_ignore_ascii_case(extension))
}
