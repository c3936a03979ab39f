//! The rules about files and project settings.

use crate::game::{Game, NONE, PROJECT, assert_has};

const MAIN: (&str, &str) = ("server/Main.server.luau", "print(1)\n");

fn with_setting(setting: &str) -> Game {
    let game = Game::new(&[MAIN]);
    game.write(
        "default.project.json",
        PROJECT.replace(r#""name": "game","#, &format!("{setting},")),
    );
    game
}

#[test]
fn a_file_beside_its_folder_is_one_finding() {
    let run = Game::new(&[
        ("shared/Codec.luau", "return require(script.Letters)"),
        ("shared/Codec/Letters.luau", "return {}"),
        (
            "server/Main.server.luau",
            "print(require(game.ReplicatedStorage.Shared.Codec))",
        ),
    ])
    .run(&["check"]);
    insta::assert_snapshot!(run.text());
}

#[test]
fn only_siblings_that_are_both_code_are_duplicates() {
    let game = Game::new(&[
        ("shared/Gun.luau", "return {}"),
        ("shared/Gun/Name.txt", "gun"),
    ]);
    assert_eq!(game.rules(), NONE);
    assert_eq!(
        game.write("shared/Gun.json", "{}").rules(),
        ["duplicate-sibling shared/Gun.json:1"]
    );
}

#[test]
fn a_second_init_file_is_dropped_by_rojo() {
    let game = Game::new(&[
        ("shared/Gun/init.luau", "return {}"),
        ("shared/Gun/init.server.luau", ""),
    ]);
    assert_eq!(
        game.rules(),
        ["duplicate-sibling shared/Gun/init.server.luau:1"]
    );
}

#[test]
fn a_near_miss_of_init_takes_the_blame_for_its_requires() {
    for name in [
        "Init.luau",
        "INIT.lua",
        "init.LUAU",
        "init.Server.luau",
        "inti.luau",
        "__init__.luau",
        "init.luau.txt",
    ] {
        let game = Game::new(&[("server/Main.server.luau", "require(script.Parent.Prices)")]);
        let run = game
            .write(&format!("server/Prices/{name}"), "return {}")
            .check(&["--skip", "lint,types"]);
        assert_eq!(
            run.findings(),
            [format!("init-wrong-case server/Prices/{name}:1")]
        );
        assert_eq!(
            run.json()["diagnostics"][0]["related"][0]["file"],
            "server/Main.server.luau"
        );
    }
}

#[test]
fn a_word_that_is_merely_like_init_is_a_module() {
    let game = Game::new(&[
        ("shared/Unit.luau", "return {}"),
        ("shared/Knit.luau", "return {}"),
        ("shared/Initial.luau", "return {}"),
    ]);
    assert_eq!(game.rules(), NONE);
}

#[test]
fn unknown_keys_are_found_in_every_kind_of_file() {
    let game = with_setting(r#""globIgnorePath": []"#);
    game.write(
        "shared/Props/init.meta.json",
        "{\n\"ignoreUnknownInstance\": true,\n\"$schema\": \"x\" }",
    );
    game.write("server/Main.meta.json", r#"{ "className": "Tool" }"#);
    game.write("shared/Hit.model.json", "{ \"className\": \"Folder\", \"children\": [{\n\"className\": \"Part\", \"propertes\": {} }] }");
    game.write(
        "shared/lib/default.project.json",
        "{ \"tree\": {\n\"$className\": \"Folder\", \"$ignoreUnknown\": true } }",
    );
    insta::assert_snapshot!(game.run(&["check"]).text());
}

#[test]
fn a_glob_must_match_something() {
    let game = with_setting(
        "\"globIgnorePaths\": [\"**/*.draft.luau\", \"server/Sandbx/**\", \"notes/**\"]",
    );
    game.write("shared/Boss.draft.luau", "not code")
        .write("server/Sandbox/Cheat.server.luau", "")
        .write("notes/a.md", "");
    let run = game.check(&[]);
    assert_eq!(
        run.findings(),
        ["ignore-matches-nothing default.project.json:2"]
    );
    assert_has(&run.first(), "server/Sandbox");
}

#[test]
fn our_own_globs_must_match_too() {
    let game = Game::new(&[
        MAIN,
        (
            "conductor.toml",
            "ignore = ['shared']\n[lint]\nignore = ['server/*.lua']",
        ),
    ]);
    assert_eq!(game.rules(), ["ignore-matches-nothing conductor.toml:3"]);
}

#[test]
fn a_missing_path_hides_nothing_else_and_an_optional_one_is_fine() {
    let game = Game::new(&[(
        "server/Main.server.luau",
        "require(game.ReplicatedStorage.Shared.Any)\nrequire(script.Gone)",
    )]);
    game.write(
        "default.project.json",
        PROJECT.replace(r#""shared""#, r#""sharde""#),
    );
    let run = game.check(&[]);
    assert_eq!(
        run.findings(),
        [
            "unresolved-require server/Main.server.luau:2",
            "missing-path default.project.json:5"
        ]
    );
    assert_has(&run.out, "did you mean `shared`?");

    game.write(
        "default.project.json",
        PROJECT.replace(r#""shared""#, r#"{ "optional": "sharde" }"#),
    );
    assert_eq!(
        game.rules(),
        ["unresolved-require server/Main.server.luau:2"]
    );
}

#[test]
fn a_tree_with_nothing_to_check_is_not_a_pass() {
    let game = Game::new(&[("shared/Data.json", "{}")]);
    assert_eq!(game.rules(), ["empty-tree default.project.json:1"]);
    assert_eq!(game.check(&["--update-baseline"]).code, 1);
    game.write(MAIN.0, MAIN.1)
        .write("conductor.toml", "ignore = ['server']");
    assert_eq!(game.rules(), ["empty-tree default.project.json:1"]);
}
