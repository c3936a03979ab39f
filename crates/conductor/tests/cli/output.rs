use crate::game::{Game, Run, assert_has};

fn faulty() -> Game {
    Game::new(&[
        ("stylua.toml", ""),
        (
            "server/Main.server.luau",
            "--!strict\nlocal unused  = 1\nlocal _count: number = \"é\"\nif _count then\n\trequire(script.Parent.Prcies)\nend\n",
        ),
        ("server/Prices.luau", "return {}\n"),
    ])
}

#[test]
fn the_worst_findings_come_first() {
    insta::assert_snapshot!(faulty().run(&["check"]).text());
}

#[test]
fn json_has_the_documented_shape() {
    let mut json = faulty().check(&[]).json();
    for step in json["steps"].as_array_mut().unwrap() {
        assert!(step["ms"].take().is_u64());
    }
    insta::assert_snapshot!(serde_json::to_string_pretty(&json).unwrap());
}

#[test]
fn github_gets_escaped_paths_from_the_root_of_the_repository() {
    let game = Game::empty();
    game.write(".git/HEAD", "").write(
        "place/default.project.json",
        r#"{ "tree": { "$path": "src" } }"#,
    );
    game.write("place/src/a,b%.luau", "return require(script['50%'])");
    insta::assert_snapshot!(
        game.run(&["check", "place", "--format", "github", "--skip", "types"])
            .out
    );
}

#[test]
fn a_long_report_is_cut_to_its_worst_unless_all_is_asked_for() {
    let game = Game::new(&[("server/Main.server.luau", &"print(undefined)\n".repeat(60))]);
    let shown = |arguments: &[&str]| game.run(arguments).out.matches("-->").count();
    assert_eq!([shown(&["check"]), shown(&["check", "--all"])], [50, 60]);
    assert_has(&game.run(&["check"]).out, "10 error[undefined_variable]");
}

#[test]
fn colour_is_for_terminals_and_a_games_text_cannot_bring_its_own() {
    let game = Game::new(&[("server/Main.server.luau", "print(undefined) -- \u{1b}[2J\n")]);
    assert!(!game.run(&["check"]).out.contains('\u{1b}'));
    let forced = Run::of(game.command(&["check"]).env("CLICOLOR_FORCE", "1")).out;
    assert!(forced.contains("\u{1b}[31m") && !forced.contains("\u{1b}[2J"));
    let refused = Run::of(
        game.command(&["check"])
            .env("CLICOLOR_FORCE", "1")
            .env("NO_COLOR", "1"),
    );
    assert!(!refused.out.contains('\u{1b}'));
}

#[test]
fn the_version_shows_the_date_of_the_api() {
    assert_has(&Game::empty().run(&["--version"]).out, conductor_api::DATE);
}

#[test]
fn explain_prints_a_rules_doc_comment() {
    let game = Game::empty();
    assert_has(
        &game.run(&["explain", "require-cycle"]).out,
        "# require-cycle\n\nModules require each other",
    );
    assert_has(&game.run(&["explain", "shadowing"]).out, "selene");
    let run = game.run(&["explain", "require-cycles"]);
    assert_eq!(run.code, 2);
    assert_has(&run.err, "did you mean `require-cycle`?");
}

/// Only Linux counts a thread's unused stack against this limit.
#[cfg(target_os = "linux")]
#[test]
fn a_thread_that_cannot_start_is_not_called_a_bug() {
    let game = faulty();
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", "ulimit -v 500000; exec \"$0\" check"]);
    let conductor = shell.arg(env!("CARGO_BIN_EXE_conductor"));
    let run = Run::of(conductor.current_dir(&game.root));
    assert_eq!(run.code, 2, "{}", run.err);
    assert_has(&run.err, "not enough memory to start a thread");
}
