//! Finding specs and stories on the disk, whether or not a project mounts them.

use std::path::{Path, PathBuf};

use conductor_project::{Game, paths};
use ignore::WalkBuilder;

/// They hold other people's specs, and are too large to walk for nothing.
const PACKAGE_STORES: [&str; 2] = ["node_modules", "_Index"];

pub fn is_spec(path: &str) -> bool {
    has_ending(path, ".spec")
}

fn has_ending(path: &str, ending: &str) -> bool {
    let stem = path.strip_suffix(".luau").or(path.strip_suffix(".lua"));
    stem.is_some_and(|it| it.ends_with(ending))
}

pub fn spec_files(game: &Game) -> Vec<String> {
    files_named(game, ".spec")
}

/// The game's own Luau files whose stem has this ending, as sorted paths from the project folder.
/// Those which it does not mount count too, unless git ignores them or they lie in another
/// project's folder.
pub fn files_named(game: &Game, ending: &str) -> Vec<String> {
    let is_named = |path: &str| has_ending(path, ending);
    let (root, mounted) = (game.root.clone(), game.mounted.clone());
    let is_entered = move |entry: &ignore::DirEntry| {
        let path = entry.path();
        let is_mounted = || {
            mounted
                .iter()
                .any(|it| path.starts_with(it) || it.starts_with(path))
        };
        !entry.file_type().is_some_and(|kind| kind.is_dir())
            || !PACKAGE_STORES
                .iter()
                .any(|store| entry.file_name() == *store)
                && (path == root || is_mounted() || projects_in(path).is_empty())
    };
    let mut walk = WalkBuilder::new(&game.root);
    walk.parents(false).git_global(false).require_git(false);
    let found = walk.filter_entry(is_entered).build().flatten();
    let found = found
        .filter(|entry| is_named(&entry.file_name().to_string_lossy()) && entry.path().is_file());
    let in_tree = game.scripts().map(|(.., file)| file.path.clone());
    let mut specs: Vec<String> = (found.map(|entry| paths::relative(&game.root, entry.path())))
        .chain(in_tree.filter(|path| is_named(path)))
        .filter(|path| !game.is_package(path) && !is_ignored(game, path))
        .collect();
    specs.sort();
    specs.dedup();
    specs
}

pub fn is_ignored(game: &Game, path: &str) -> bool {
    game.config.ignore.cover(path) || game.config.specs.ignore.cover(path)
}

/// The project files in a folder, sorted.
pub fn projects_in(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let is_project = |path: &PathBuf| {
        let name = path.to_string_lossy();
        name.ends_with(".project.json") || name.ends_with(".project.jsonc")
    };
    let mut projects: Vec<_> = entries.map(|it| it.path()).filter(is_project).collect();
    projects.sort();
    projects
}
