use crate::game::{Game, assert_has};

pub fn subcommands(game: &Game) -> Vec<String> {
    let help = game.run(&["--help"]).out;
    let listed = help.lines().skip_while(|it| *it != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next());
    names
        .filter(|it| *it != "help")
        .map(str::to_owned)
        .collect()
}

#[test]
fn every_subcommand_has_examples_whose_arguments_it_accepts() {
    let game = Game::empty();
    let names = subcommands(&game);
    assert!(names.len() > 8);
    for name in names {
        let help = game.run(&[&name, "--help"]).out;
        let (_, examples) = help.split_once("\nExamples:").unwrap();
        assert!(
            examples.contains("conductor"),
            "add examples of `{name}` to src/examples.rs"
        );
        for example in examples.trim().lines() {
            let words = example
                .split_whitespace()
                .skip(1)
                .take_while(|it| *it != "#");
            let run = game.run(&words.chain(["--help"]).collect::<Vec<_>>());
            assert_eq!(run.code, 0, "{example}: {}", run.err);
        }
    }
}

#[test]
fn completions_know_every_subcommand_and_its_flags() {
    let game = Game::empty();
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = game.run(&["completions", shell]).out;
        for word in subcommands(&game)
            .iter()
            .map(String::as_str)
            .chain(["update-baseline"])
        {
            assert_has(&script, word);
        }
    }
}
