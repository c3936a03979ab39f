//! The `boot` step: runs the game with two players, unless it has run cleanly as it now is.

use conductor_diagnostic::Diagnostic;
use conductor_harness::{
    Settings,
    playtest::{Playtest, Script},
};
use conductor_project::Game;

use crate::{
    cache::{Cache, key_of},
    step::Outcome,
};

const SECTION: &str = "boot";

const PLAYERS: u32 = 2;
const SECONDS: f64 = 10.0;
/// A store that is slow or a server that is busy can hold a sound boot for this long.
const PATIENCE: f64 = 50.0;

/// The error is why the step has no findings to give.
pub fn check(game: &Game, cache: &Cache) -> Result<Vec<Diagnostic>, Outcome> {
    if !game.tree.is_place() {
        return Err(Outcome::Off("the project builds no place".to_owned()));
    }
    let place = game.config.boot.place.as_ref().map(|it| game.root.join(it));
    let key = key_of((
        conductor_harness::world_inputs(game),
        Vec::from_iter(game.scripts().map(|(.., file)| file.hash)),
        place.as_ref().map(|path| std::fs::read(path).ok()),
        Vec::from_iter(
            game.config
                .loader
                .ignore
                .0
                .iter()
                .map(|it| it.get_ref().pattern()),
        ),
    ));
    if cache.load(SECTION) == Some(key) {
        return Ok(Vec::new());
    }
    let playtest = Playtest::load(&game.root.join(&game.project_file), place.as_deref())
        .map_err(|fault| Outcome::Skipped(fault.to_string()))?;
    let script = Script {
        settings: Settings::default(),
        players: PLAYERS,
        seconds: SECONDS,
        patience: PATIENCE,
    };
    let report = playtest.run(script, &mut drop).map_err(Outcome::Skipped)?;
    if report.troubles.is_empty() {
        cache.save(SECTION, &key);
    }
    Ok(report.findings(playtest.game()))
}
