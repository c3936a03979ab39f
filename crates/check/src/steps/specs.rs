//! The `specs` step: runs the spec files whose inputs have changed since they last passed.

use conductor_diagnostic::Diagnostic;
use conductor_harness::{FileResult, NO_SPECS, Options, Results, Settings, Status, Suite};
use conductor_project::Game;

use crate::{
    cache::{Cache, key_of},
    step::Outcome,
};

const SECTION: &str = "specs";

/// The files that passed, and the key of the world that they passed in.
type Passed = (u128, Vec<FileResult>);

/// The error is why the step has no findings to give.
pub fn check(game: &Game, cache: &Cache, denies_focus: bool) -> Result<Vec<Diagnostic>, Outcome> {
    let paths = conductor_harness::spec_files(game);
    if paths.is_empty() {
        return Err(Outcome::Off(NO_SPECS.to_owned()));
    }
    let passed: Passed = cache.load(SECTION).unwrap_or_default();
    // Most games hold their specs as they are, and then need not be read a second time.
    let key = world_key(game);
    let known = paths
        .iter()
        .map(|path| still_passing(&passed, game, key, path));
    if let Some(files) = known.collect() {
        return findings(
            Results {
                files,
                ..Results::default()
            },
            game,
            denies_focus,
        );
    }

    let skipped = |fault: &Diagnostic| {
        Outcome::Skipped(format!("the specs' project cannot be built: {fault}"))
    };
    let suite =
        Suite::load(&game.root.join(&game.project_file), true, false).map_err(|it| skipped(&it))?;
    if let Some(why) = suite.why_nothing_runs() {
        return Err(Outcome::Off(why));
    }
    if let Some(fault) = suite.fault() {
        return Err(skipped(fault));
    }
    let (game, key) = (suite.game(), world_key(suite.game()));
    let results = suite.run(&Options {
        settings: Settings::default(),
        filters: &[],
        denies_focus: true,
        known: &|spec| still_passing(&passed, game, key, &spec.path),
        progress: &|_| {},
    });
    // A failure may come from the limit on real time, so only a pass is kept.
    let files: Vec<_> = results
        .files
        .iter()
        .filter(|file| file.is_ok())
        .cloned()
        .collect();
    if (key, &files) != (passed.0, &passed.1) {
        cache.save(SECTION, &(key, files));
    }
    findings(results, game, denies_focus)
}

fn world_key(game: &Game) -> u128 {
    key_of(conductor_harness::world_inputs(game))
}

fn still_passing(passed: &Passed, game: &Game, key: u128, path: &str) -> Option<FileResult> {
    let is_unchanged = |(path, hash): &(String, u128)| {
        let file = game
            .node_at(path)
            .and_then(|node| game.tree[node].luau_file());
        file.is_some_and(|id| game.file(id).hash == *hash)
    };
    let file = passed.1.iter().find(|file| file.path == path)?;
    (passed.0 == key && file.inputs.iter().all(is_unchanged)).then(|| file.clone())
}

fn findings(results: Results, game: &Game, denies_focus: bool) -> Result<Vec<Diagnostic>, Outcome> {
    let skipped = |why: &str| Err(Outcome::Skipped(why.to_owned()));
    match results.files.iter().all(FileResult::is_ok) {
        true if results.count(Status::Passed) == 0 => skipped("no test ran"),
        false if conductor_harness::missing_package(game).is_some() => {
            skipped("packages are not installed")
        }
        _ => Ok(Results {
            denies_focus,
            ..results
        }
        .findings(game)),
    }
}
