//! `conductor simulate`, through the real binary.

mod command;
#[allow(dead_code, reason = "the other test binaries use the rest")]
#[path = "../cli/game.rs"]
mod game;
mod own;
mod template;
mod twins;

use game::{Game, Run};

/// A game whose server is this one script.
fn with_script(script: &str) -> Game {
    Game::new(&[("server/Main.server.luau", script)])
}

fn simulate(game: &Game, scenario: &str, seeds: u32) -> Run {
    let seeds = seeds.to_string();
    game.run(&[
        "simulate",
        "--scenario",
        scenario,
        "--seeds",
        &seeds,
        "--format",
        "json",
    ])
}
