//! An ignore glob matches no file or folder.
//!
//! This covers `globIgnorePaths` in Rojo projects and each list of globs in `conductor.toml`. A glob
//! with a typo, or one left behind by a move, ignores nothing and says nothing, so the test scripts
//! that it was meant to keep out ship with the game.
//!
//! ```jsonc
//! "globIgnorePaths": ["src/server/Sandbx/**"]    // wrong: the folder is Sandbox
//! "globIgnorePaths": ["src/server/Sandbox/**"]
//! ```
//!
//! A glob that could match inside a missing package or a missing path is left alone.
//!
//! Under `[loader]`, an entry of `ignore` must match a module that does not board, and each of
//! `folders` must be a folder of the game.

use std::collections::HashSet;

use conductor_diagnostic::{Diagnostic, Location};
use conductor_project::paths;
use globset::Glob;

use super::{Context, missing_path::nearest_path};

pub const NAME: &str = "ignore-matches-nothing";

pub fn check(cx: &Context) -> Vec<Diagnostic> {
    let (layout, config) = (&cx.game.layout, &cx.game.config);
    let mut found = Vec::new();
    for glob in layout.ignore_globs.iter().filter(|glob| !glob.matched) {
        let Ok(matcher) = Glob::new(&glob.pattern).map(|glob| glob.compile_matcher()) else {
            continue;
        };
        let effect = "Rojo builds whatever it was meant to leave out";
        let matches = |path: &str| matcher.is_match(path);
        found.extend(judge(
            cx,
            &glob.location,
            &glob.folder,
            &glob.pattern,
            effect,
            matches,
        ));
    }
    for glob in config.globs() {
        let matches = |path: &str| glob.get_ref().covers(path);
        if !layout.listed_files.iter().any(|path| matches(path)) {
            let (location, pattern) = (config.locate(glob.span()), glob.get_ref().pattern());
            found.extend(judge(
                cx,
                &location,
                "",
                pattern,
                "it has no effect",
                matches,
            ));
        }
    }
    found.extend(unused_loader_entries(cx));
    found
}

fn unused_loader_entries(cx: &Context) -> Vec<Diagnostic> {
    let config = &cx.game.config;
    let report = |entry: &str, span, message: &str| {
        let help = match nearest_path(&cx.game.root, entry) {
            Some(near) => format!("the nearest path is `{near}`"),
            None => "correct the entry, or remove it".to_owned(),
        };
        Diagnostic::error(NAME, config.locate(span), format!("`{entry}` {message}"))
            .help(help)
            .subject(entry)
    };
    let folders = config.loader.folders.iter();
    let absent = folders.filter(|path| cx.game.node_at(&paths::join("", path.get_ref())).is_none());
    let mut found: Vec<_> = absent
        .map(|path| {
            report(
                path.get_ref(),
                path.span(),
                "is no folder of the game, so nothing boards from it",
            )
        })
        .collect();

    let boarded: HashSet<&str> = cx
        .roster
        .boarded
        .iter()
        .map(|it| &*it.script.file.path)
        .collect();
    let idle: Vec<&str> = (cx.game.scripts().map(|(.., file)| &*file.path))
        .filter(|path| !boarded.contains(path))
        .collect();
    // Knit's modules register themselves, whether or not anything loads them.
    let registering = cx
        .program
        .own_scripts()
        .filter(|it| !it.model.registrations.is_empty());
    let idle: Vec<&str> = idle
        .into_iter()
        .chain(registering.map(|it| &*it.file.path))
        .collect();
    for glob in &config.loader.ignore.0 {
        if !idle.iter().any(|path| glob.get_ref().covers(path)) {
            found.push(report(
                glob.get_ref().pattern(),
                glob.span(),
                "matches no module that does not board",
            ));
        }
    }
    found
}

/// A glob that matches nothing in the tree may still match on the disk, for the sake of another
/// project file or inside a folder that is ignored already.
fn judge(
    cx: &Context,
    location: &Location,
    folder: &str,
    pattern: &str,
    effect: &str,
    matches: impl Fn(&str) -> bool,
) -> Option<Diagnostic> {
    let literal = pattern
        .split('/')
        .take_while(|part| !part.contains(['*', '?', '[', '{']));
    let start = paths::join(folder, &literal.collect::<Vec<_>>().join("/"));
    let layout = &cx.game.layout;
    let mut absent = (layout.missing_packages.iter().map(|it| &it.path))
        .chain(layout.missing_paths.iter().map(|it| &it.path));
    if absent.any(|path| paths::is_within(path, &start) || paths::is_within(&start, path)) {
        return None;
    }
    let base = paths::normalize(&cx.game.root.join(folder));
    let mut on_disk = ignore::WalkBuilder::new(cx.game.root.join(&start))
        .standard_filters(false)
        .filter_entry(|entry| entry.file_name() != ".git")
        .build()
        .flatten();
    // A file system that ignores letter case opens `start` under a spelling that Rojo never matches.
    let near = nearest_path(&cx.game.root, &start);
    if near.is_none() && on_disk.any(|entry| matches(&paths::relative(&base, entry.path()))) {
        return None;
    }
    let help = match near {
        Some(near) => format!("the nearest path is `{near}`"),
        None => "correct the glob, or remove it".to_owned(),
    };
    let message = format!("`{pattern}` matches nothing, so {effect}");
    Some(
        Diagnostic::error(NAME, location.clone(), message)
            .help(help)
            .subject(pattern),
    )
}
