//! Small games with one bug each, and their corrected twins.
//!
//! Each file in `games/SCENARIO` is a twin. Its buggy form lacks the lines that end in `-- fix`, and
//! has those that start with `--bug `. The finding belongs on the line that ends in `-- blame`.

use std::{env, fs, path::Path};

use crate::{simulate, with_script};

/// Every bug shows within these. `TWIN_SEEDS` gives the twins more than a quick test can afford.
const BUG_SEEDS: u32 = 7;
const TWIN_SEEDS: u32 = 4;

pub fn twin(name: &str) -> String {
    let games = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/simulate/games");
    fs::read_to_string(games.join(name).with_extension("luau")).unwrap()
}

pub fn buggy(name: &str) -> String {
    let line = |it: &str| match it.ends_with("-- fix") {
        true => "\n".to_owned(),
        false => format!("{}\n", it.replacen("--bug ", "", 1)),
    };
    twin(name).lines().map(line).collect()
}

fn assert_told_apart(scenario: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/simulate/games");
    let files = Vec::from_iter(fs::read_dir(folder.join(scenario)).unwrap().flatten());
    assert!(files.len() >= 3);
    let seeds = env::var("TWIN_SEEDS").map_or(TWIN_SEEDS, |it| it.parse().unwrap());
    for file in files {
        let name = format!("{scenario}/{}", file.file_name().display());
        let line = twin(&name).lines().position(|it| it.ends_with("-- blame"));
        let expected = format!("{scenario} server/Main.server.luau:{}", line.unwrap() + 1);
        let run = simulate(&with_script(&buggy(&name)), scenario, BUG_SEEDS);
        assert_eq!((run.code, run.findings()), (1, vec![expected]), "{name}");
        let run = simulate(&with_script(&twin(&name)), scenario, seeds);
        assert_eq!(run.status(scenario), "passed", "{name}: {}", run.out);
    }
}

macro_rules! scenarios {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            assert_told_apart(&stringify!($name).replace('_', "-"));
        }
    )*};
}

scenarios!(
    early_join,
    failing_store,
    replayed_receipt,
    leak,
    leave_mid_load,
    rejoin,
    server_hop,
    shutdown
);

/// It has offline earnings, random income, experience that wraps, and a remote that spends.
#[test]
fn a_game_that_is_right_throughout_passes_every_scenario() {
    let game = with_script(&twin("replayed-receipt/whole-economy"));
    let run = game.run(&["simulate", "--seeds", "7"]);
    assert!(run.out.contains("Passed: 0 findings."), "{}", run.out);
}
