//! Choosing the project that specs run in, and amending it until it holds them all.

use std::{collections::BTreeSet, hash::Hash, path::Path, sync::Arc};

use conductor_diagnostic::{Diagnostic, Severity};
use conductor_engine::{Place, SignalMode};
use conductor_project::{Amendment, Game, NodeId, Saved, paths};

use crate::{discovery, frameworks::foreign_framework, runner_script};

/// Where package managers put what a library depends on, each with the manager's manifest.
const PACKAGE_FOLDERS: [(&str, &str); 2] = [
    ("Packages", "wally.toml"),
    ("roblox_packages", "pesde.toml"),
];

pub const NO_SPECS: &str = "there are no *.spec.luau or *.spec.lua files";

pub struct Suite {
    pub(crate) place: Arc<Place>,
    /// Sorted by path.
    pub specs: Vec<Spec>,
    /// The script with which the project starts TestEZ, if it has one.
    pub(crate) runner: Option<NodeId>,
    pub(crate) counts_lines: bool,
}

pub struct Spec {
    pub path: String,
    /// Its module, or why it cannot be run.
    pub module: Result<NodeId, String>,
    /// The framework that it is written for, if that is not TestEZ.
    pub framework: Option<&'static str>,
}

type Loaded = (Game, Vec<Saved>);

impl Suite {
    /// With `may_choose`, another project in the same folder is used if it suits the specs better.
    pub fn load(
        project_file: &Path,
        may_choose: bool,
        counts_lines: bool,
    ) -> Result<Self, Box<Diagnostic>> {
        Self::load_with(
            project_file,
            may_choose,
            counts_lines,
            discovery::spec_files,
        )
    }

    /// As [`Suite::load`], for the files that `find` gives.
    pub(crate) fn load_with(
        project_file: &Path,
        may_choose: bool,
        counts_lines: bool,
        find: fn(&Game) -> Vec<String>,
    ) -> Result<Self, Box<Diagnostic>> {
        let mut loaded = Game::load_whole(project_file, &Amendment::default())?;
        let paths = find(&loaded.0);
        let is_settled = loaded.0.tree.is_place() && absent(&loaded.0, &paths).next().is_none();
        if may_choose && !is_settled && !paths.is_empty() {
            loaded = best_project(loaded, &paths);
        }
        let amendment = amendment_for(&loaded.0, &paths);
        if amendment != Amendment::default() && loaded.0.why_not_built().is_none() {
            loaded = Game::load_whole(&loaded.0.root.join(&loaded.0.project_file), &amendment)?;
        }
        let (game, saved) = loaded;
        let own = paths.into_iter().filter(|path| !game.is_package(path));
        Ok(Self {
            specs: own.map(|path| Spec::new(&game, path)).collect(),
            runner: runner_script::find(&game),
            place: Arc::new(Place::new(Arc::new(game), saved, counts_lines)),
            counts_lines,
        })
    }

    /// What Rojo or Roblox would refuse. Specs that passed in spite of it would prove nothing.
    pub fn fault(&self) -> Option<&Diagnostic> {
        let mut faults = self.game().faults.iter();
        faults.find(|fault| fault.severity == Severity::Error)
    }

    /// Why no spec can run at all, if none can.
    pub fn why_nothing_runs(&self) -> Option<String> {
        let frameworks: Option<BTreeSet<_>> = self.specs.iter().map(|it| it.framework).collect();
        let names = Vec::from_iter(frameworks?);
        Some(match names.is_empty() {
            true => NO_SPECS.to_owned(),
            false => format!(
                "the specs are written for {}, and only TestEZ's are run",
                names.join(" and ")
            ),
        })
    }

    /// A place that starts TestEZ is built by Rojo to be run as it is, and Roblox gives such a place
    /// immediate signals unless it says otherwise.
    pub(crate) fn signal_mode(&self) -> SignalMode {
        let of_a_build = self.runner.map(|_| SignalMode::Immediate);
        self.place.signal_mode().or(of_a_build).unwrap_or_default()
    }

    pub fn game(&self) -> &Arc<Game> {
        self.place.game()
    }
}

/// All that a spec's result depends on, apart from the text of the scripts that it uses.
pub fn world_inputs(game: &Game) -> impl Hash {
    let aliases = game
        .scripts()
        .map(|(node, ..)| game.luau_settings(node).aliases);
    let aliases: Vec<_> = aliases.collect();
    (
        game.tree_key,
        game.resolver_key(),
        aliases,
        runner_script::find(game).map(|node| game.source(node)),
    )
}

impl Spec {
    fn new(game: &Game, path: String) -> Self {
        let node = game.node_at(&path);
        Self {
            framework: node.and_then(|node| foreign_framework(game.source(node)?)),
            module: module_at(game, &path),
            path,
        }
    }
}

/// The error is why the file cannot be required.
pub(crate) fn module_at(game: &Game, path: &str) -> Result<NodeId, String> {
    let project = &game.project_file;
    match game.node_at(path) {
        Some(node) if game.tree[node].is_module() => Ok(node),
        Some(_) => Err(format!("{project} does not make it a ModuleScript")),
        None => Err(format!("{project} leaves it out")),
    }
}

fn absent<'a>(game: &Game, specs: &'a [String]) -> impl Iterator<Item = &'a String> {
    specs.iter().filter(|path| game.node_at(path).is_none())
}

/// The one that holds the most specs. Of equals, one that is made for tests, and else the first.
fn best_project(first: Loaded, specs: &[String]) -> Loaded {
    let merit = |(game, _): &Loaded| {
        let held = specs.len() - absent(game, specs).count();
        let name = game.project_file.to_lowercase();
        let is_for_tests = runner_script::find(game).is_some()
            || ["test", "spec", "dev"]
                .iter()
                .any(|word| name.contains(word));
        (held, held > 0 && is_for_tests && game.tree.is_place())
    };
    let own = first.0.root.join(&first.0.project_file);
    let others = discovery::projects_in(&first.0.root)
        .into_iter()
        .filter(|it| *it != own);
    let others = others.filter_map(|path| Game::load_whole(&path, &Amendment::default()).ok());
    others.fold(first, |best, other| {
        if merit(&other) > merit(&best) {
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
