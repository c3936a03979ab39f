//! The game that `conductor new` writes.

use crate::game::{Game, assert_has};

#[test]
fn it_passes_every_scenario() {
    let run = Game::fresh().run(&["simulate", "--seeds", "1"]);
    assert_has(&run.out, "Passed: 0 findings.");
}
