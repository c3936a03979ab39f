//! Releases that go through, and those that must not.

use std::{
    fs::File,
    time::{Duration, SystemTime},
};

use serde_json::{Value, json};

use crate::{
    game::{Game, assert_has},
    mock::{DEPLOY, KEY, Mock, ONE, Route, deploy, game},
    places::{binary, dom, new, part, service, world},
};

const STAMP: &str = "ReplicatedStorage.ConductorRelease";
pub const MAP: &str =
    r#""$className": "DataModel", "Workspace": { "Floor": { "$className": "Part" } },"#;

#[test]
fn the_code_goes_live_in_the_newest_world_with_its_commit() {
    let (game, mock) = (game(ONE), Mock::new(&[1, 1]));
    mock.state().is_paged = true;
    mock.save(
        1,
        binary(&dom([service(
            "Workspace",
            [part("Tower"), new("UnionOperation", "Arch")],
        )])),
    );
    for arguments in [&["init"][..], &["add", "."], &["commit", "-m", "first"]] {
        game.git(arguments);
    }
    let said = mock.run(&game, &deploy(&["--restart", "--bleed-off", "5"]), 0);
    assert_has(&said, "World: version 3");
    assert_has(&said, "publish from Studio:\n     | 1 UnionOperation");
    assert_has(&said, "main (place 1): published, and live as version 4.");

    let live = mock.newest(1);
    assert_eq!(live.children("Workspace"), ["Tower", "Arch"]);
    assert_eq!(
        live.get("ReplicatedStorage.Shared.A", "Source"),
        &"return 1\n".into()
    );
    assert_eq!(live.attribute(STAMP, "Environment").unwrap(), "live");
    let journal = game.read(".conductor/releases.jsonl");
    let entry: Value = serde_json::from_str(&journal).unwrap();
    assert_eq!(entry["version"], 4);
    assert_eq!(
        entry["commit"],
        json!({ "hash": live.attribute(STAMP, "Commit"), "dirty": false })
    );
    assert!(!journal.contains(KEY));
    let restart = json!({ "placeIds": [1], "bleedOffServers": true, "bleedOffDurationMinutes": 5 });
    assert_eq!(mock.state().restarts, [restart]);
    assert!(mock.state().places[&1][3].1);
}

#[test]
fn nothing_is_requested_without_an_environment_or_a_key() {
    let mock = Mock::new(&[1]);
    for command in ["deploy", "rollback"] {
        let said = mock.run(&Game::new(&[]), &[command, "live"], 2);
        assert_has(&said, "conductor.toml has no environment `live`");
        assert_has(&said, "[environments.live]");
    }
    let run = mock.run_with_key(&game(ONE), DEPLOY, "");
    assert_eq!(run.code, 2);
    assert_has(&run.err, "ROBLOX_API_KEY is not set");
    assert_has(
        &mock.run(&game("places.a.id = 1\nplaces.b.id = 1"), DEPLOY, 2),
        "have one id",
    );
    assert_eq!(mock.state().requests, []);
}

#[test]
fn a_journal_that_cannot_be_written_does_not_fail_a_release_that_is_live() {
    let (game, mock) = (game(ONE), Mock::new(&[1]));
    game.write(".conductor/releases.jsonl/in-the-way", "");
    let said = mock.run(&game, DEPLOY, 0);
    assert_has(&said, "published, and live");
    assert_has(&said, "It is not in .conductor/releases.jsonl");
}

#[test]
fn a_red_or_skipped_check_stops_it_unless_a_reason_is_recorded() {
    let (red, mock) = (game(ONE), Mock::new(&[1]));
    red.write("shared/A.luau", "return require(script.Parent.Absent)\n");
    assert_has(&mock.run(&red, DEPLOY, 1), "unresolved-require");
    mock.run(&red, &deploy(&["--override", " "]), 2);
    let skipped = game(ONE);
    skipped.write("shared/A.spec.luau", "return function() it('asks', function() game:GetService('AssetService'):GetGamePlacesAsync() end) end\n");
    assert_has(&mock.run(&skipped, DEPLOY, 1), "specs    skipped");
    assert_eq!(mock.state().requests, []);

    mock.run(&red, &deploy(&["--override", "the shop is down"]), 0);
    assert_has(&red.read(".conductor/releases.jsonl"), "the shop is down");
    assert_has(
        &mock
            .newest(1)
            .attribute("ServerStorage.ConductorRelease", "Record")
            .unwrap(),
        "the shop is down",
    );
}

#[test]
fn only_yes_uploads_and_save_only_does_not_publish() {
    let (game, mock) = (game(ONE), Mock::new(&[1]));
    assert_has(&mock.run(&game, &["deploy", "live"], 2), "needs --yes");
    assert_has(
        &mock.run(&game, &deploy(&["--dry-run", "--restart"]), 0),
        "Scripts: 1 added",
    );
    assert_eq!(
        (mock.count(Route::Upload), mock.count(Route::Restart)),
        (0, 0)
    );
    assert_has(
        &mock.run(&game, &deploy(&["--save-only"]), 0),
        "saved as version 2, which is not live",
    );
    assert!(!mock.state().places[&1][1].1);
}

#[test]
fn a_saved_world_is_used_and_its_age_shown() {
    let (game, mock) = (game(ONE), Mock::new(&[1]));
    game.write("old.rbxl", world(&["Ruin"]));
    let file = File::options()
        .write(true)
        .open(game.root.join("old.rbxl"))
        .unwrap();
    file.set_modified(SystemTime::now() - Duration::from_secs(9 * 86_400 + 60))
        .unwrap();
    assert_has(
        &mock.run(&game, &deploy(&["--world", "old.rbxl"]), 0),
        "old.rbxl, 9 days old",
    );
    assert_eq!(mock.newest(1).children("Workspace"), ["Ruin"]);
}

#[test]
fn an_empty_world_is_never_published() {
    let mock = Mock::new(&[1]);
    let managed = game("places.main = { id = 1, managed = true }");
    assert_has(&mock.run(&managed, DEPLOY, 2), "its build holds no world");

    mock.save(1, world(&["Wall", "Roof"]));
    managed.edit("default.project.json", r#""$className": "DataModel","#, MAP);
    assert_has(
        &mock.run(&managed, DEPLOY, 2),
        "2 parts that the build lacks",
    );

    let spliced = game(ONE);
    spliced.write("bare.rbxl", world(&[]));
    assert_has(
        &mock.run(&spliced, &deploy(&["--world", "bare.rbxl"]), 2),
        "the place holds none",
    );
    let owning = r#""$className": "DataModel", "Workspace": { "$ignoreUnknownInstances": false },"#;
    spliced.edit(
        "default.project.json",
        r#""$className": "DataModel","#,
        owning,
    );
    assert_has(
        &mock.run(&spliced, DEPLOY, 2),
        "the whole world would be dropped",
    );
    spliced.edit(
        "default.project.json",
        "false",
        r#"false, "Floor": { "$className": "Part" }"#,
    );
    assert_has(
        &mock.run(&spliced, DEPLOY, 2),
        "the whole world would be dropped",
    );
    assert_eq!(mock.count(Route::Upload), 0);
}

#[test]
fn what_the_last_release_shipped_and_this_one_does_not_goes() {
    let (game, mock) = (game(ONE), Mock::new(&[1]));
    game.edit("default.project.json", r#""$className": "DataModel","#, MAP)
        .write("server/Main.server.luau", "")
        .write("client/Main.client.luau", "")
        .write(
            "client/Main.meta.json",
            r#"{ "properties": { "Disabled": true } }"#,
        );
    mock.run(&game, DEPLOY, 0);
    game.edit("default.project.json", "\"Server\"", "\"Moved\"")
        .edit("default.project.json", MAP, r#""$className": "DataModel","#)
        .remove("client/Main.meta.json");
    mock.run(&game, DEPLOY, 0);
    let live = mock.newest(1);
    assert_eq!(live.children("ServerScriptService"), ["Moved"]);
    assert_eq!(live.children("Workspace"), ["Wall", "Floor"]);
    let main = live
        .find("StarterPlayer.StarterPlayerScripts.Client.Main")
        .unwrap();
    assert_ne!(main.properties.get(&"Disabled".into()), Some(&true.into()));
}
