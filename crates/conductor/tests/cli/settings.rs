//! `conductor.toml`, `.luaurc` and suppression comments.

use crate::game::{Game, NONE, assert_has};

const MISTYPED: &str =
    "local function double(n: number)\nreturn 2 * n\nend\nlocal text = 'a'\nreturn double(text)";

#[test]
fn a_bad_conductor_toml_stops_the_run_and_names_the_line() {
    for (text, said) in [
        ("\nignroe = []", "unknown key `ignroe`"),
        ("[types]\nsolvr = 'new'", "unknown key `solvr`"),
        (
            "[rules]\nmising-member = 'off'",
            "did you mean `missing-member`?",
        ),
        ("[rules]\nmissing-member = 'loud'", "loud"),
        ("[rules]\ntool-failed = 'off'", "went unchecked"),
        ("\nignore = ['a/[']", "glob"),
    ] {
        let run = Game::new(&[("conductor.toml", text)]).run(&["check"]);
        assert_eq!(run.code, 2, "{text}");
        assert_has(&run.err, "conductor.toml:2");
        assert_has(&run.err, said);
    }
}

#[test]
fn steps_and_rules_have_settings() {
    let game = Game::new(&[(
        "server/Main.server.luau",
        "require(script.Gone)\nprint(undefined)",
    )]);
    game.write("conductor.toml", "\u{feff}[lint]\r\nenabled = false\r\n[types]\r\nignore = ['server']\r\n[rules]\r\nunresolved-require = 'warning'\r\n");
    let run = game.check(&[]);
    assert_eq!(
        run.findings(),
        ["unresolved-require server/Main.server.luau:1"]
    );
    assert_eq!((run.code, &*run.status("lint")), (0, "off"));
    assert_eq!(
        game.write("conductor.toml", "[rules]\nunresolved-require = 'off'")
            .rules(),
        NONE
    );
}

#[test]
fn the_nearest_luaurc_sets_the_mode() {
    let game = Game::new(&[
        (".luaurc", r#"{ "languageMode": "strict" }"#),
        ("shared/A.luau", MISTYPED),
        ("server/A.luau", MISTYPED),
    ]);
    game.write("server/.luaurc", r#"{ "languageMode": "nocheck" }"#);
    assert_eq!(game.check(&[]).findings(), ["type-error shared/A.luau:5"]);
    game.write("server/.luaurc", "{\n\"languageMode\": \"lax\" }");
    assert_eq!(game.rules(), ["bad-config server/.luaurc:2"]);
}

#[test]
fn a_game_can_add_to_the_definitions_or_replace_them() {
    let game = Game::new(&[
        (
            "server/Main.server.luau",
            "--!strict\nprint(BUILD + 1)\nprint(workspace)",
        ),
        ("own.d.luau", "declare BUILD: number"),
    ]);
    let types = |settings: &str| {
        game.write("conductor.toml", format!("[types]\n{settings}"))
            .check(&["--skip", "lint"])
            .findings()
    };
    assert_eq!(types(""), ["type-error server/Main.server.luau:2"]);
    assert_eq!(
        types("extra-definitions = ['own.d.luau']\nsolver = 'new'"),
        NONE
    );
    assert_eq!(
        types("definitions = 'gone.d.luau'"),
        ["bad-config conductor.toml:2"]
    );
    game.write("own.d.luau", "declare BUILD: number\ndeclare oops");
    assert_eq!(
        types("definitions = 'own.d.luau'"),
        ["bad-config own.d.luau:2"]
    );
}

#[test]
fn a_comment_with_a_reason_suppresses_its_own_line_or_the_next() {
    let main = "-- conductor: allow(unresolved-require) the build adds it
require(script.A)
require(script.B) -- conductor: allow(unresolved-require, undefined_variable) as above
require(script.C)
print('-- conductor: allow(nothing)')";
    let game = Game::new(&[("server/Main.server.luau", main)]);
    assert_eq!(
        game.check(&[]).findings(),
        [
            "unresolved-require server/Main.server.luau:4",
            "unused-suppression server/Main.server.luau:3"
        ]
    );
    // A step that did not run cannot say that its suppression is unused.
    assert_eq!(
        game.rules(),
        ["unresolved-require server/Main.server.luau:4"]
    );
}

#[test]
fn a_whole_file_can_be_excused_from_one_rule() {
    let main = "-- conductor: allow-file(undefined_variable) injected by the loader\nprint(one)\nprint(two)";
    assert_eq!(
        Game::new(&[("server/Main.server.luau", main)])
            .check(&[])
            .findings(),
        NONE
    );
}

#[test]
fn a_bad_comment_suppresses_nothing() {
    for comment in [
        "allow(unresolved-require)",
        "allow(unresolved-require) --",
        "allow(unresolved) why",
        "ignore unresolved-require",
    ] {
        let game = Game::new(&[(
            "server/Main.server.luau",
            &format!("-- conductor: {comment}\nrequire(script.A)"),
        )]);
        assert_eq!(
            game.rules(),
            [
                "unresolved-require server/Main.server.luau:2",
                "bad-suppression server/Main.server.luau:1"
            ],
            "{comment}"
        );
    }
}
