use std::fs;

use crate::game::{Game, assert_has};

/// Each file, and the contents that it may have. An empty text removes it.
const CHOICES: &[(&str, &[&str])] = &[
    (
        "shared/Leaf.luau",
        &[
            "return { n = 1 }\n",
            "return { n = 'a' }\n",
            "return {",
            "return require(script.Parent.Top)\n",
            "",
        ],
    ),
    (
        "shared/Middle.luau",
        &[
            "return require(script.Parent.Leaf)\n",
            "return   require('@data/Data')\n",
            "local unused\nreturn {}\n",
        ],
    ),
    (
        "shared/Top.luau",
        &[
            "local Middle = require(script.Parent.Middle)\nlocal n: number = Middle.n\nMiddle.go()\nreturn { n = n }\n",
        ],
    ),
    (
        "shared/Data.json",
        &[r#"{ "n": 1 }"#, r#"{ "n": "a" }"#, "{", ""],
    ),
    (
        "shared/init.meta.json",
        &[r#"{ "ignoreUnknownInstances": true }"#, ""],
    ),
    (
        ".luaurc",
        &[
            r#"{ "languageMode": "strict", "aliases": { "data": "shared" } }"#,
            r#"{ "languageMode": "strict" }"#,
            "",
        ],
    ),
    ("selene.toml", &["[lints]\nunused_variable = 'deny'", ""]),
    ("stylua.toml", &["quote_style = 'ForceSingle'", "\n", ""]),
    (
        "conductor.toml",
        &[
            "[types]\nsolver = 'new'",
            "packages = ['**/Middle.luau']",
            "[lint]\nenabled = false",
            "",
        ],
    ),
];

#[test]
fn it_gives_the_same_answer_as_no_cache_through_random_edits() {
    let mut random = fastrand::Rng::with_seed(7);
    let game = Game::new(&[]);
    for (path, texts) in CHOICES {
        game.write(path, texts[0]);
    }
    let mut answers = std::collections::HashSet::new();
    for _ in 0..40 {
        let (path, texts) = random.choice(CHOICES).unwrap();
        let now = fs::read_to_string(game.root.join(path)).unwrap_or_default();
        let others: Vec<_> = texts.iter().filter(|text| **text != now).collect();
        let text = random.choice(others).unwrap_or(&texts[0]);
        game.write(path, text);
        if text.is_empty() {
            game.remove(path);
        }
        let (cached, fresh) = (
            game.run(&["check"]).text(),
            game.run(&["check", "--no-cache"]).text(),
        );
        assert_eq!(cached, fresh, "after {path} became {text:?}");
        answers.insert(fresh);
    }
    assert!(
        answers.len() > 10,
        "the edits changed too little to prove anything"
    );
}

#[test]
fn an_edit_that_keeps_size_and_date_is_seen() {
    let game = Game::new(&[("shared/A.luau", "return true")]);
    assert_eq!(game.check(&[]).code, 0);
    let path = game.root.join("shared/A.luau");
    let date = path.metadata().unwrap().modified().unwrap();
    game.write("shared/A.luau", "return ture");
    fs::File::options()
        .write(true)
        .open(path)
        .unwrap()
        .set_modified(date)
        .unwrap();
    assert_eq!(game.check(&[]).code, 1);
}

#[test]
fn a_corrupt_cache_is_reported_and_rebuilt() {
    let game = Game::new(&[("shared/A.luau", "return ture")]);
    let before = game.check(&[]).findings();
    for entry in fs::read_dir(game.root.join(".conductor/cache")).unwrap() {
        let path = entry.unwrap().path();
        let mut bytes = fs::read(&path).unwrap();
        *bytes.last_mut().unwrap() ^= 1;
        fs::write(path, bytes).unwrap();
    }
    let run = game.check(&[]);
    assert_eq!(run.findings(), before);
    assert_has(&run.out, "was corrupt");
    assert!(!game.check(&[]).out.contains("corrupt"));
}

#[test]
fn no_cache_writes_nothing_and_a_cache_that_cannot_be_written_costs_nothing() {
    let game = Game::new(&[("shared/A.luau", "return 1")]);
    game.check(&["--no-cache"]);
    assert!(!game.root.join(".conductor").exists());
    let run = game.write(".conductor", "in the way").check(&[]);
    assert_eq!(run.code, 0);
    assert_has(&run.out, "could not be saved");
}
