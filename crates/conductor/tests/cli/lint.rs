use crate::game::{Game, NONE};

fn lints(game: &Game) -> Vec<String> {
    game.check(&["--skip", "types"]).findings()
}

#[test]
fn roblox_is_known_with_no_settings() {
    let main = "print(game:GetService('Players'), Enum.Material.Neon, Instance.new('Part'))\nprint(Enum.Material.Noen)";
    let game = Game::new(&[("server/Main.server.luau", main)]);
    assert_eq!(
        game.check(&[]).findings(),
        ["incorrect_standard_library_use server/Main.server.luau:2"]
    );
}

#[test]
fn a_warning_fails_only_when_denied() {
    let game = Game::new(&[("server/Main.server.luau", "local unused = 1")]);
    let run = game.check(&[]);
    assert_eq!(
        (run.code, &*run.status("lint"), run.findings().len()),
        (0, "passed", 1)
    );
    let run = game.check(&["--deny-warnings"]);
    assert_eq!((run.code, &*run.status("lint")), (1, "failed"));
}

#[test]
fn the_games_levels_excludes_and_comments_apply() {
    let game = Game::new(&[
        (
            "selene.toml",
            "exclude = ['shared/**']\n[lints]\nunused_variable = 'allow'",
        ),
        (
            "server/Main.server.luau",
            "local unused = 1\n-- selene: allow(undefined_variable)\nprint(one)\nprint(two)",
        ),
        ("shared/A.luau", "return three"),
    ]);
    assert_eq!(
        lints(&game),
        ["undefined_variable server/Main.server.luau:4"]
    );
}

#[test]
fn a_games_own_library_builds_on_ours() {
    let game = Game::new(&[
        ("selene.toml", "std = 'own'"),
        ("server/Main.server.luau", "print(DEV, game)"),
    ]);
    assert_eq!(lints(&game), ["bad-config selene.toml:1"]);
    assert_eq!(
        lints(game.write("own.yml", "base: roblox\nglobals:\n  DEV:\n    any: true")),
        NONE
    );
    assert_eq!(
        lints(game.write("own.yml", "base: roblox")),
        ["undefined_variable server/Main.server.luau:1"]
    );
    assert_eq!(
        lints(game.write("own.yml", "base: own")),
        ["bad-config own.yml:1"]
    );
}

#[test]
fn a_spec_has_the_globals_that_testez_gives_it() {
    let spec = "return function()\ndescribe('a', function()\nexpect(typo).to.be.ok()\nend)\nend";
    let run = Game::new(&[("shared/A.spec.luau", spec)]).check(&["--skip", "specs"]);
    assert_eq!(run.findings(), ["undefined_variable shared/A.spec.luau:3"]);
}

#[test]
fn a_wrong_class_name_gets_the_nearest_and_not_the_list_of_all() {
    let game = Game::new(&[("shared/A.luau", "return Instance.new('TextLabl')")]);
    let run = game.check(&["--skip", "types"]);
    assert_eq!(
        run.json()["diagnostics"][0]["help"],
        "did you mean `TextLabel`?"
    );
}
