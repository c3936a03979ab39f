//! Follows docs/tutorial.md as a reader would.

use crate::game::{Game, NONE, assert_has};

const TUTORIAL: &str = include_str!("../../../../docs/tutorial.md");

/// The file that some prose names last.
fn file_in(prose: &str) -> &str {
    let mut quoted = prose.split('`').skip(1).step_by(2);
    let file = quoted.by_ref().filter(|it| it.starts_with("src/")).last();
    file.unwrap_or_else(|| panic!("no file is named in: {prose}"))
}

/// The lines of a diff, without their marks, apart from those marked `left_out`.
fn side_of(diff: &str, left_out: char) -> String {
    let lines = diff.lines().filter(|line| !line.starts_with(left_out));
    lines.map(|line| format!("{}\n", &line[1..])).collect()
}

#[test]
fn it_ends_in_a_green_game_whose_spec_can_fail() {
    // This stands for `conductor new` and `cd`.
    let game = Game::fresh();
    let parts: Vec<&str> = TUTORIAL.split("```").collect();
    for pair in parts.chunks_exact(2) {
        let (prose, (language, code)) = (pair[0], pair[1].split_once('\n').unwrap());
        match language {
            "sh" => {
                let commands = code.lines().filter_map(|it| it.strip_prefix("conductor "));
                for command in commands.filter(|it| !it.starts_with("new ")) {
                    let run = game.run(&Vec::from_iter(command.split(' ')));
                    assert_eq!(run.code, 0, "{command}: {}{}", run.out, run.err);
                    assert!(!run.out.contains("Formatted"), "{command}: {}", run.out);
                }
            }
            "diff" => _ = game.edit(file_in(prose), &side_of(code, '+'), &side_of(code, '-')),
            _ => _ = game.write(file_in(prose), code),
        }
    }
    assert_eq!(game.check(&[]).findings(), NONE);

    let service = "src/server/Features/Daily/DailyService.luau";
    game.edit(service, " and os.time() >= nextAt", "");
    let run = game.run(&["test", "--filter", "daily"]);
    assert_has(&run.out, "expected 100 to equal 50");
}
