//! A plain build, beside Rojo's own.

use std::collections::BTreeMap;

use rbx_dom_weak::types::{UniqueId, Variant};

use crate::{
    game::{Game, assert_has},
    places::{Seen, binary, dom, new, part, world},
};

const PROJECT: &str = r#"{ "name": "game", "emitLegacyScripts": false, "tree": {
  "$className": "DataModel",
  "ReplicatedStorage": { "Shared": { "$path": "shared" }, "Maybe": { "$path": { "optional": "absent" } } },
  "Workspace": {
    "$properties": { "Gravity": 50 },
    "One": { "$path": "car.rbxm" }, "Two": { "$path": "car.rbxm" }, "Crate": { "$path": "crate.rbxm" },
    "Spot": { "$className": "Part", "$id": "spot", "$properties": { "Color": [1, 0, 0] } },
    "Link": { "$className": "ObjectValue", "$attributes": { "Rojo_Target_Value": "spot" } }
  } } }"#;

fn game() -> Game {
    let game = Game::new(&[
        ("default.project.json", PROJECT),
        ("shared/Lines.luau", "local a = 1\r\nreturn a\r\n"),
        ("shared/Main.client.luau", "print(1)\n"),
        (
            "shared/Main.meta.json",
            r#"{ "properties": { "Disabled": true } }"#,
        ),
        ("shared/Data.json", r#"{ "a": [1, 2] }"#),
        ("shared/Note.txt", "é"),
    ]);
    let seat = part("Seat");
    let car = new("Model", "Car").with_property("PrimaryPart", seat.referent());
    game.write("car.rbxm", binary(&dom([car.with_child(seat)])));
    game.write("crate.rbxm", binary(&dom([part("Crate")])));
    game
}

fn described(seen: &Seen) -> Vec<String> {
    let path = |id| seen.0.full_path_of(id, ".");
    let describe = |it: &rbx_dom_weak::Instance| {
        let properties = it.properties.iter().map(|(name, value)| match value {
            Variant::Ref(target) if target.is_some() => (name, path(*target)),
            _ => (name, format!("{value:?}")),
        });
        format!(
            "{} {} {:?}",
            path(it.referent()),
            it.class,
            properties.collect::<BTreeMap<_, _>>()
        )
    };
    seen.0.descendants().map(describe).collect()
}

#[test]
fn every_format_holds_what_rojo_builds() {
    let game = game();
    for name in ["out.rbxl", "out.rbxlx", "out.rbxm", "out.rbxmx"] {
        assert_eq!(game.run(&["build", "-o", name]).code, 0);
        let ours = game.bytes(name);
        let output = Some(game.root.join(name));
        let rojo = librojo::cli::BuildCommand {
            project: game.root.clone(),
            output,
            plugin: None,
            watch: false,
        };
        rojo.run().unwrap();
        assert_eq!(
            described(&Seen::of(&ours)),
            described(&Seen::of(&game.bytes(name))),
            "{name}"
        );
    }
}

#[test]
fn a_model_with_ids_that_is_mounted_twice_builds_the_same_each_time() {
    let game = game();
    let car = part("Car").with_property("UniqueId", UniqueId::new(1, 2, 3));
    game.write("car.rbxm", binary(&dom([car])));
    for name in ["a.rbxl", "b.RBXL"] {
        assert_eq!(game.run(&["build", "-o", name]).code, 0);
    }
    assert_eq!(game.bytes("a.rbxl"), game.bytes("b.RBXL"));
}

#[test]
fn what_rojo_refuses_is_never_built_with_a_stand_in() {
    let cases: [(&str, &[u8], &str); 4] = [
        ("shared/Data.json", b"{ \"a\": ", "shared/Data.json:1"),
        ("shared/Lines.luau", b"return '\xff'", "not UTF-8"),
        ("crate.rbxm", b"<roblox!", "crate.rbxm"),
        (
            "default.project.json",
            br#"{ "name": "a", "tree": { "$path": "nowhere" } }"#,
            "nowhere does not exist",
        ),
    ];
    for (path, bytes, cause) in cases {
        let game = game();
        let run = game.write(path, bytes).run(&["build", "-o", "out.rbxl"]);
        assert_eq!(run.code, 2);
        assert_has(&run.err, cause);
        assert!(!game.root.join("out.rbxl").exists());
    }
}

#[test]
fn a_missing_path_that_rojo_lets_pass_is_built_but_never_spliced() {
    let game = Game::new(&[]);
    game.edit(
        "default.project.json",
        r#""$path": "shared""#,
        r#""$className": "Folder", "$path": "typo""#,
    );
    let run = game.run(&["build", "-o", "out.rbxl"]);
    assert_eq!(run.code, 0);
    assert_has(&run.err, "warning[missing-path]");
    assert_has(
        &game.refusal(world(&["Wall"]), "spliced.rbxl"),
        "typo does not exist",
    );
}

#[test]
fn a_byte_order_mark_stays_out_of_the_source() {
    let game = Game::new(&[("shared/A.luau", "\u{feff}return 1")]);
    assert_eq!(game.run(&["build", "-o", "out.rbxl"]).code, 0);
    let seen = Seen::of(&game.bytes("out.rbxl"));
    assert_eq!(
        seen.get("ReplicatedStorage.Shared.A", "Source"),
        &"return 1".into()
    );
}
