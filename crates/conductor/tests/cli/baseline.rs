use crate::game::{Game, NONE, Run, assert_has};

const FILE: &str = "conductor.baseline";
const LEGACY: &str = "local Shop = {}
function Shop.open(player)
    print('opening the shop for',player,   oldGlobal)
end
function Shop.close()
    return require(script.Gone)
end
return Shop
";

fn check(game: &Game, arguments: &[&str]) -> Run {
    game.check(&[&["--skip", "types"], arguments].concat())
}

fn adopted() -> Game {
    let game = Game::new(&[("shared/Shop.luau", LEGACY)]);
    assert_eq!(check(&game, &[]).code, 1);
    let run = check(&game, &["--update-baseline"]);
    assert_eq!((run.code, run.json()["baselined"].as_u64()), (0, Some(2)));
    game
}

#[test]
fn moved_lines_other_endings_and_formatting_stay_green() {
    let game = adopted();
    game.write(
        "shared/Shop.luau",
        format!("-- A header.\nprint('new')\n{LEGACY}").replace('\n', "\r\n"),
    );
    game.write(
        FILE,
        format!("\u{feff}{}", game.read(FILE).replace('\n', "\r\n")),
    );
    assert_eq!(check(&game, &[]).findings(), NONE);

    game.write("stylua.toml", "column_width = 30");
    assert_eq!(check(&game, &["--fix"]).findings(), NONE);
    assert_has(&game.read("shared/Shop.luau"), "\t\toldGlobal\r\n");
}

#[test]
fn a_renamed_file_keeps_its_entries_and_a_copy_gets_none() {
    let game = adopted();
    game.remove("shared/Shop.luau")
        .write("server/Store/init.luau", format!("-- Moved.\n{LEGACY}"));
    assert_eq!(check(&game, &["--update-baseline"]).findings(), NONE);
    assert!(!game.read(FILE).contains("Shop.luau"));

    game.write("shared/Copy.luau", LEGACY);
    assert_eq!(
        check(&game, &[]).findings(),
        [
            "unresolved-require shared/Copy.luau:6",
            "undefined_variable shared/Copy.luau:3"
        ]
    );
}

#[test]
fn a_new_file_does_not_inherit_from_a_deleted_one() {
    let game = adopted();
    game.remove("shared/Shop.luau").write(
        "shared/Other.luau",
        "print('other')\nreturn require(script.Gone)",
    );
    assert_eq!(
        check(&game, &[]).findings(),
        ["unresolved-require shared/Other.luau:2"]
    );
}

#[test]
fn a_swapped_or_repeated_fault_is_red() {
    let game = adopted();
    game.write("shared/Shop.luau", LEGACY.replace("oldGlobal", "newGlobal"));
    assert_eq!(
        check(&game, &[]).findings(),
        ["undefined_variable shared/Shop.luau:3"]
    );
    game.write(
        "shared/Shop.luau",
        LEGACY.replace("return Shop", "return require(script.Gone)"),
    );
    assert_eq!(
        check(&game, &[]).findings(),
        ["unresolved-require shared/Shop.luau:8"]
    );
}

#[test]
fn an_update_only_lowers_and_a_raise_lists_what_it_admits() {
    let game = adopted();
    game.write("shared/Shop.luau", LEGACY.replace("oldGlobal", "1"))
        .write("shared/New.luau", "return fresh");
    assert_has(&check(&game, &[]).out, "1 finding is in the baseline");
    assert_eq!(
        check(&game, &["--update-baseline"]).findings(),
        ["undefined_variable shared/New.luau:1"]
    );

    game.write("shared/Shop.luau", LEGACY);
    let raised = check(&game, &["--raise-baseline"]);
    assert_eq!(raised.code, 0);
    assert_has(&raised.out, "shared/New.luau:1:8");
    assert_has(&raised.out, "shared/Shop.luau:3:");
}

#[test]
fn a_baseline_that_reached_zero_still_ratchets() {
    let game = adopted();
    check(
        game.write("shared/Shop.luau", "return {}"),
        &["--update-baseline"],
    );
    assert_eq!(
        check(
            game.write("shared/Shop.luau", LEGACY),
            &["--update-baseline"]
        )
        .code,
        1
    );
}

#[test]
fn an_update_keeps_the_entries_that_it_could_not_judge() {
    let game = adopted();
    let before = game.read(FILE);
    check(&game, &["--skip", "lint,rules", "--update-baseline"]);
    assert_eq!(game.read(FILE), before);
    check(
        game.write("shared/Shop.luau", format!("{LEGACY} oops(")),
        &["--update-baseline"],
    );
    assert_eq!(game.read(FILE), before);
    check(
        game.write("default.project.json", "{"),
        &["--update-baseline"],
    );
    assert_eq!(game.read(FILE), before);
}

#[test]
fn a_fix_leaves_adopted_files_unformatted() {
    let game = Game::new(&[("stylua.toml", ""), ("shared/Old.luau", "return   1\n")]);
    check(&game, &["--update-baseline"]);
    assert_eq!(
        check(game.write("shared/New.luau", "return   2\n"), &["--fix"]).code,
        0
    );
    assert_eq!(
        [game.read("shared/Old.luau"), game.read("shared/New.luau")],
        ["return   1\n", "return 2\n"]
    );
}

#[test]
fn branches_that_fix_neighbouring_files_merge_cleanly() {
    let game = Game::new(&[
        ("shared/A.luau", "return one"),
        ("shared/B.luau", "return two"),
    ]);
    check(&game, &["--update-baseline"]);
    game.git(&["init", "-b", "main"]);
    game.git(&["add", "."]);
    game.git(&["commit", "-m", "Adopt"]);
    for name in ["A", "B"] {
        game.git(&["checkout", "-b", name, "main"]);
        check(
            game.write(&format!("shared/{name}.luau"), "return 1"),
            &["--update-baseline"],
        );
        game.git(&["commit", "-am", "Fix"]);
    }
    game.git(&["merge", "A", "-m", "Merge"]);
    assert!(!game.read(FILE).contains("undefined_variable"));
    game.git(&["diff", "--quiet", "HEAD"]);
}

#[test]
fn a_corrupt_baseline_is_named_and_never_overwritten() {
    let game = adopted();
    let good = game.read(FILE);
    for bad in [
        format!("{good}<<<<<<< HEAD\n"),
        good[..good.len() - 5].to_owned(),
        good.replace("version 1", "version 2"),
        String::new(),
    ] {
        let run = game
            .write(FILE, &bad)
            .run(&["check", "--skip", "types", "--update-baseline"]);
        assert_eq!((run.code, game.read(FILE)), (2, bad));
        assert_has(&run.err, "conductor.baseline:");
    }
}

/// Baselines are committed, so the way in which entries are keyed must never change.
#[test]
fn the_stored_form_is_stable() {
    let game = Game::new(&[
        ("shared/Shop.luau", LEGACY),
        ("stylua.toml", ""),
        (
            "server/Main.server.luau",
            "--!strict\nlocal _n: number = \"a\"\n",
        ),
    ]);
    game.write("shared/init.meta.json", r#"{ "classname": "Tool" }"#)
        .check(&["--update-baseline"]);
    insta::assert_snapshot!(game.read(FILE));
}
