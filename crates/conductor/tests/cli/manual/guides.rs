//! Follows each guide as a reader would.

use super::{Page, page::Block};
use crate::game::{Game, NONE, Run, assert_has};

/// The lines of a diff, without their marks, apart from those marked `left_out`.
fn side_of(diff: &str, left_out: char) -> String {
    let lines = diff.lines().filter(|line| !line.starts_with(left_out));
    lines
        .map(|line| format!("{}\n", line.get(1..).unwrap_or_default()))
        .collect()
}

/// `None` for another program's command, and for `new`, which the game stands for.
fn run(game: &Game, line: &str) -> Option<Run> {
    let arguments = line.strip_prefix("conductor ")?.split_whitespace();
    let arguments = Vec::from_iter(arguments.take_while(|it| *it != "#"));
    (arguments[0] != "new").then(|| game.run(&arguments))
}

/// Each line of the transcript starts a line of the output, in order. `...` stands for what is cut.
fn assert_prints(game: &Game, transcript: &str) {
    let mut shown = transcript.lines();
    let command = shown.next().unwrap();
    let run = run(game, command).unwrap();
    let output = run.out + &run.err;
    let mut printed = output.lines();
    for line in shown.map(|it| it.trim_end_matches("...").trim()) {
        let is_there = line.is_empty() || printed.any(|it| it.trim().starts_with(line));
        assert!(is_there, "`{command}` does not print `{line}`:\n{output}");
    }
}

pub fn follow(game: &Game, block: &Block) {
    let code = &block.code;
    match (block.language.as_str(), &block.file) {
        ("sh", _) => {
            for (line, run) in code.lines().filter_map(|it| Some((it, run(game, it)?))) {
                assert_eq!(run.code, 0, "{line}: {}{}", run.out, run.err);
                assert!(!run.out.contains("Formatted"), "{line}: {}", run.out);
            }
        }
        ("console", _) => {
            for transcript in format!("\n{code}").split("\n$ ").skip(1) {
                assert_prints(game, transcript);
            }
        }
        ("diff", Some(file)) => _ = game.edit(file, &side_of(code, '+'), &side_of(code, '-')),
        (_, Some(file)) => _ = game.write(file, code),
        (_, None) => panic!("no file is named for:\n{code}"),
    }
}

fn follow_page(game: &Game, path: &str) {
    let blocks = Page::read(path).blocks;
    assert!(!blocks.is_empty());
    blocks.iter().for_each(|block| follow(game, block));
}

/// A game that has never seen Conductor.
pub fn plain_game() -> Game {
    let game = Game::empty();
    let project = crate::game::PROJECT.replace(r#""$path": ""#, r#""$path": "src/"#);
    game.write("default.project.json", project);
    for side in ["server", "client", "shared"] {
        game.write(&format!("src/{side}/.gitkeep"), "");
    }
    game
}

/// One that has the faulty line which the README shows.
fn faulty_game() -> Game {
    let readme = Page::read("README.md");
    let (_, shown) = readme.example("error[").code.split_once("75 | ").unwrap();
    let line = shown.lines().next().unwrap().replace("    ", "\t");
    let caller = format!(
        "local WorldService = require(script.Parent.WorldService){}return function(player)\n{line} end) end",
        "\n".repeat(73)
    );
    let game = plain_game();
    game.write("src/server/Services/PrestigeService.lua", caller);
    game.write(
        "src/server/Services/WorldService.lua",
        "local WorldService = {}\nreturn WorldService\n",
    );
    game
}

/// Stands for saving a place from Studio.
fn save_world(game: &Game) {
    let world = r#"{ "tree": { "$className": "DataModel", "Workspace": {} } }"#;
    game.write("world.project.json", world);
    game.run(&["build", "world.project.json", "-o", "world.rbxl"]);
    game.remove("world.project.json");
}

#[test]
fn the_readmes_finding_is_what_check_prints() {
    follow(&faulty_game(), Page::read("README.md").example("error["));
}

#[test]
fn the_tutorial_ends_in_a_green_game_whose_spec_can_fail() {
    let game = Game::fresh();
    follow_page(&game, "docs/tutorial.md");
    assert_eq!(game.check(&[]).findings(), NONE);

    let service = "src/server/Features/Daily/DailyService.luau";
    game.edit(service, " and os.time() >= nextAt", "");
    let run = game.run(&["test", "--filter", "daily"]);
    assert_has(&run.out, "expected 100 to equal 50");
}

#[test]
fn adopting_makes_a_red_game_green() {
    let game = faulty_game();
    assert_eq!(game.run(&["check"]).code, 1);
    save_world(&game);
    follow_page(&game, "docs/adopting.md");
    assert_eq!(game.check(&[]).status("boot"), "passed");
}

#[test]
fn simulating_finds_the_bug_that_the_spec_misses() {
    follow_page(&plain_game(), "docs/test-and-simulate.md");
}

#[test]
fn a_service_moves_from_knit_and_a_schema_from_blink() {
    follow_page(&plain_game(), "docs/migrating.md");
}

#[test]
fn the_script_for_studio_prints_what_its_page_says() {
    follow_page(&plain_game(), "docs/gaps.md");
}

#[test]
fn a_game_is_built_and_spliced() {
    let game = faulty_game();
    save_world(&game);
    follow(&game, Page::read("docs/shipping.md").example("--into"));
    assert!(game.root.join("game.rbxl").exists());
}
