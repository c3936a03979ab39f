use crate::game::{Game, NONE, Run, assert_has};

const INDEX: &str = "MODULES.md";
const SERVICE: &str = "src/server/VisitService.luau";

fn check(game: &Game, arguments: &[&str]) -> Run {
    game.check(&[&["--skip", "format,lint,types"], arguments].concat())
}

#[test]
fn it_is_stale_after_any_change_that_it_lists_until_fixed() {
    let game = Game::minimal();
    let changes: [&dyn Fn(); 4] = [
        &|| _ = game.edit(SERVICE, "--- Keeps", "--- Still keeps"),
        &|| _ = game.write("src/server/ZooService.luau", game.read(SERVICE)),
        &|| _ = game.remove("src/server/ZooService.luau"),
        &|| _ = game.remove(INDEX),
    ];
    for (change, line) in changes.into_iter().zip([7, 8, 9, 1]) {
        change();
        let run = check(&game, &[]);
        assert_eq!(
            (run.findings(), &*run.status("index")),
            (vec![format!("stale-index {INDEX}:{line}")], "failed")
        );
        assert_eq!(check(&game, &["--fix"]).findings(), NONE);
    }
}

#[test]
fn a_fix_keeps_line_endings_and_a_purpose_stays_text() {
    let game = Game::minimal();
    game.write(INDEX, game.read(INDEX).replace('\n', "\r\n"));
    check(
        game.edit(SERVICE, "--- Keeps", "--- a | <b> [c](d) Keeps"),
        &["--fix"],
    );
    assert_has(&game.read(INDEX), r"| a \| \<b\> \[c\](d) Keeps");
    assert!(game.read(INDEX).ends_with("|\r\n"));
}

#[test]
fn a_module_that_stops_boarding_is_one_finding() {
    let game = Game::minimal();
    assert_eq!(
        check(game.edit(SERVICE, "onStart", "OnStart"), &[])
            .findings()
            .len(),
        1
    );
}

#[test]
fn a_fix_overwrites_neither_someones_file_nor_the_row_of_a_broken_script() {
    let game = Game::minimal();
    let before = game.read(INDEX);
    let run = check(game.write(SERVICE, "local ="), &["--fix"]);
    assert_eq!(
        (&*run.status("index"), game.read(INDEX)),
        ("skipped", before)
    );

    let game = Game::minimal();
    assert_eq!(check(game.write(INDEX, "# Our notes"), &["--fix"]).code, 1);
    assert_eq!(game.read(INDEX), "# Our notes");
}

#[test]
fn a_markdown_formatter_does_not_make_it_stale() {
    let game = Game::minimal();
    let padded = game
        .read(INDEX)
        .replace(" | ", "   | ")
        .replace("|---", "| ----- ");
    assert_eq!(
        check(game.write(INDEX, padded + "\n"), &[]).findings(),
        NONE
    );
}
