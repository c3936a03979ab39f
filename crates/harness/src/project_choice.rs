//! Choosing the project that specs or stories run in, and amending it until it holds them all.

use std::sync::Arc;

use conductor_diagnostic::Diagnostic;
use conductor_engine::Place;
use conductor_project::{Amendment, Game, paths};

use crate::{discovery, runner_script};

/// Where package managers put what a library depends on, each with the manager's manifest.
const PACKAGE_FOLDERS: [(&str, &str); 2] = [
    ("Packages", "wally.toml"),
    ("roblox_packages", "pesde.toml"),
];

/// With `may_choose`, another project in the same folder is used if it suits the files better.
pub fn place_for(
    files: &[String],
    mut place: Arc<Place>,
    may_choose: bool,
) -> Result<Arc<Place>, Box<Diagnostic>> {
    let is_settled = place.game().tree.is_place() && absent(place.game(), files).next().is_none();
    if may_choose && !is_settled && !files.is_empty() {
        place = best_project(place, files);
    }
    let game = place.game();
    let amendment = amendment_for(game, files);
    if amendment == Amendment::default() || game.why_not_built().is_some() {
        return Ok(place);
    }
    Place::load(&game.project_path(), &amendment, place.counts_lines())
}

fn absent<'a>(game: &Game, specs: &'a [String]) -> impl Iterator<Item = &'a String> {
    specs.iter().filter(|path| game.node_at(path).is_none())
}

/// The one that holds the most specs. Of equals, one that is made for tests, and else the first.
fn best_project(first: Arc<Place>, specs: &[String]) -> Arc<Place> {
    let merit = |game: &Game| {
        let held = specs.len() - absent(game, specs).count();
        let name = game.project_file.to_lowercase();
        let is_for_tests = runner_script::find(game).is_some()
            || ["test", "spec", "dev"]
                .iter()
                .any(|word| name.contains(word));
        (held, held > 0 && is_for_tests && game.tree.is_place())
    };
    let (own, counts_lines) = (first.game().project_path(), first.counts_lines());
    let others = discovery::projects_in(&first.game().root)
        .into_iter()
        .filter(|it| *it != own);
    let others = others.filter_map(|it| Place::load(&it, &Amendment::default(), counts_lines).ok());
    others.fold(first, |best, other| {
        if merit(other.game()) > merit(best.game()) {
            other
        } else {
            best
        }
    })
}

fn amendment_for(game: &Game, specs: &[String]) -> Amendment {
    let mounted: Vec<_> = (game
        .mounted
        .iter()
        .map(|it| paths::relative(&game.root, it)))
    .collect();
    let holds_a_mount = |folder: &str| mounted.iter().any(|it| paths::is_within(it, folder));
    let mut amendment = Amendment::default();
    for spec in absent(game, specs) {
        amendment.admits_specs = true;
        if !mounted.iter().any(|it| paths::is_within(spec, it)) {
            // Its whole folder comes along, for the modules that specs share.
            let mut folders = spec.match_indices('/').map(|(end, _)| &spec[..end]);
            let outermost = folders.find(|folder| !holds_a_mount(folder));
            amendment.mounts.push(outermost.unwrap_or(spec).to_owned());
        }
    }
    amendment.mounts.dedup();
    // A folder that is only promised is mounted too, so that its absence is known and can be named.
    let is_needed = |(folder, manifest): &(&str, &str)| {
        (game.root.join(folder).is_dir() || game.root.join(manifest).is_file())
            && !holds_a_mount(folder)
    };
    if !game.tree.is_place() && !specs.is_empty() {
        let folder = PACKAGE_FOLDERS.into_iter().find(is_needed);
        amendment.packages = folder.map(|(folder, _)| folder.to_owned());
    }
    amendment
}
