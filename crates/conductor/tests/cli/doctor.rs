#![cfg(unix)]

use std::{fs, os::unix::fs::PermissionsExt};

use crate::game::{Game, Run, assert_has};

/// With only these shell scripts on the PATH.
fn doctor(game: &Game, tools: &[(&str, &str)], arguments: &[&str]) -> Run {
    for (name, script) in tools {
        let path = format!("bin/{name}");
        game.write(&path, format!("#!/bin/sh\n{script}\n"));
        fs::set_permissions(game.root.join(path), fs::Permissions::from_mode(0o755)).unwrap();
    }
    let mut command = game.command(&[&["doctor"], arguments].concat());
    Run::of(command.env("PATH", game.root.join("bin")))
}

#[test]
fn a_tool_that_the_game_needs_must_really_run() {
    let game = Game::new(&[("wally.toml", "[dependencies]\nA = \"a/a@1.0.0\"\n")]);
    let shim = "echo 'No such tool at https://secret@host/x' >&2; exit 1";
    let run = doctor(&game, &[("wally", shim)], &[]);
    assert_eq!(run.code, 1);
    assert_has(&run.out, "wally  broken     needed");
    assert_has(&run.out, "No such tool at https://***@host/x");

    assert_has(
        &doctor(&game, &[("wally", "true")], &[]).out,
        "printed no version",
    );

    let run = doctor(&game, &[("wally", "echo wally 0.3.2"), ("rojo", shim)], &[]);
    assert_eq!(run.code, 0);
    assert_has(&run.out, "wally  0.3.2");
    assert_has(&run.out, "rojo   broken     optional");
}

#[test]
fn with_no_game_it_asks_for_what_a_new_one_needs() {
    let game = Game::empty();
    let run = doctor(&game, &[("node", "echo v22.1.0")], &["--format", "json"]);
    let tools = &run.json()["tools"];
    assert_eq!((run.code, &tools[0]["detail"]), (1, &"22.1.0".into()));
    assert_eq!(
        (&tools[1]["name"], &tools[1]["status"]),
        (&"npm".into(), &"missing".into())
    );
    assert_eq!(doctor(&game, &[], &["nowhere"]).code, 2);
}
