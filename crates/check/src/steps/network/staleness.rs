//! Outputs that are not what their schema compiles to, and whose they are to rewrite.

use std::collections::HashSet;

use conductor_diagnostic::{Diagnostic, Location};
use conductor_net::{
    Reading,
    header::{self, Author},
};
use conductor_project::{Game, SourceFile, disk};

use super::{discovery, is_inside};
use crate::{
    catalog::STALE_NETWORK,
    network::{Compiled, Disk},
};

/// Where a game pins its tools.
const TOOLCHAINS: [&str; 5] = [
    "rokit.toml",
    "aftman.toml",
    "foreman.toml",
    "pesde.toml",
    "mise.toml",
];

fn has_opted_in(game: &Game) -> bool {
    game.config.network.enabled == Some(true)
}

fn pins_blink(game: &Game) -> bool {
    let files = TOOLCHAINS
        .iter()
        .filter_map(|name| disk::find_settings(&game.root, &[name]));
    files
        .filter_map(|it| disk::read_text(&it).ok().flatten())
        .any(|it| it.to_lowercase().contains("/blink"))
}

/// Whether the game relies on Blink, which also reads schemas that are not found or understood here.
pub fn uses_blink(game: &Game) -> bool {
    let is_blinks = |file: &SourceFile| {
        !file.in_package && header::author(file.text_or_empty()) == Author::Blink
    };
    !has_opted_in(game) && (pins_blink(game) || game.scripts().any(|it| is_blinks(it.2)))
}

/// Whether Blink wrote the outputs, or will: many games do not commit them.
pub fn is_left_to_blink(game: &Game, reading: &Reading) -> bool {
    let found: Vec<String> = reading
        .outputs
        .iter()
        .filter_map(|it| Disk(&game.root).found(it))
        .collect();
    let authors: Vec<Author> = found.iter().map(|it| header::author(it)).collect();
    !has_opted_in(game)
        && !authors.iter().any(|it| matches!(it, Author::Conductor(_)))
        && (authors.contains(&Author::Blink) || pins_blink(game))
}

/// Why `--fix` leaves a file as it is.
fn hindrance(game: &Game, file: &Compiled) -> Option<&'static str> {
    let found = file.found.as_deref().filter(|it| !it.trim().is_empty());
    match found.map(header::author) {
        _ if !is_inside(game, &file.output.path) => Some("it is outside the game's folder"),
        Some(Author::Unknown) => Some("Conductor did not write it"),
        Some(Author::Blink) if !has_opted_in(game) => Some("Blink wrote it"),
        _ => None,
    }
}

pub fn may_write(game: &Game, file: &Compiled) -> bool {
    hindrance(game, file).is_none()
}

/// One for all of a schema's stale outputs, since they have one cause.
pub fn finding(game: &Game, reading: &Reading, stale: &[Compiled]) -> Option<Diagnostic> {
    let schema = &reading.sources[0];
    let state = |file: &Compiled| match file.found {
        Some(_) => format!("{} is not what {schema} compiles to", file.output.path),
        None => format!(
            "{} is missing, and {schema} compiles to it",
            file.output.path
        ),
    };
    let place = |file: &Compiled| match game.config.ignore.cover(&file.output.path)
        || game.is_package(&file.output.path)
    {
        // No finding in such a file would be shown.
        true => file.output.location.clone(),
        false => Location::file(&file.output.path),
    };
    let help = match stale
        .iter()
        .find_map(|it| Some((&it.output.path, hindrance(game, it)?)))
    {
        Some((path, why)) => format!(
            "`--fix` leaves {path} alone, since {why}; `conductor net {schema}` replaces it"
        ),
        None => "run `conductor check --fix`".to_owned(),
    };
    let (first, others) = stale.split_first()?;
    let finding = Diagnostic::error(STALE_NETWORK, place(first), state(first)).help(help);
    Some(others.iter().fold(finding, |finding, file| {
        finding.related(place(file), state(file))
    }))
}

/// Generated modules that no schema compiles to any more.
pub fn orphans(game: &Game, roots: &[Reading]) -> Vec<Diagnostic> {
    let written: HashSet<String> = roots
        .iter()
        .flat_map(|it| &it.outputs)
        .map(|it| it.path.to_lowercase())
        .collect();
    let modules = game
        .scripts()
        .filter_map(|(.., file)| Some((&file.path, discovery::source_of(game, file)?)));
    let orphans = modules.filter(|(path, schema)| {
        !written.contains(&path.to_lowercase()) && discovery::is_wanted(game, schema)
    });
    let finding = |(path, schema)| {
        let message =
            format!("this module was made from {schema}, but no schema compiles to it now");
        Diagnostic::error(STALE_NETWORK, Location::file(path), message)
            .help("delete it, or name it as an output of its schema")
    };
    orphans.map(finding).collect()
}
