use crate::game::{Game, assert_has};

pub const OUTPUTS: &str =
    "option ServerOutput = \"server/Network\"\noption ClientOutput = \"client/Network\"\n";
pub const PING: &str = "event Ping { From: Client, Type: Reliable, Call: SingleSync, Data: u8 }\n";

#[test]
fn it_needs_no_project_and_writes_the_same_from_any_folder() {
    let game = Game::empty();
    let options = "option Typescript = true option TypesOutput = 'Types.luau' option ClientOutput = '..\\out\\init.lua'";
    game.write(
        "net/game.blink",
        format!("{OUTPUTS}{options} import \"parts/Shop\""),
    );
    game.write("net/parts/Shop.txt", PING);
    let run = game.run(&["net", "net/game"]);
    assert_eq!(run.code, 0, "{}{}", run.out, run.err);
    let files = [
        "net/server/Network.luau",
        "net/server/Network.d.ts",
        "out/init.luau",
        "out/index.d.ts",
        "net/Types.luau",
    ];
    assert_eq!(run.out, files.map(|it| format!("Wrote {it}.\n")).concat());
    assert_has(&game.read("out/init.luau"), "from ../net/game.blink.");

    let schema = game.root.join("net/game.blink");
    let mut again = crate::game::conductor(
        &game.root.join("out"),
        &["net", schema.to_str().unwrap(), "-y"],
    );
    assert_eq!(
        crate::game::Run::of(&mut again)
            .out
            .matches("is up to date")
            .count(),
        files.len()
    );
    assert_eq!(game.run(&["net", "net/game.blink", "-q"]).out, "");
}

#[test]
fn errors_leave_the_outputs_as_they_were() {
    let game = Game::empty();
    game.write(".blink", format!("{OUTPUTS}{PING}"));
    assert_eq!(game.run(&["net", ".blink"]).code, 0);
    let before = game.read("server/Network.luau");
    game.write(
        ".blink",
        format!("{OUTPUTS}type A = u8;\ntype B = Instance(Prat)\ntype C = u8(1..\n"),
    );
    let run = game.run(&["net", ".blink", "--compact"]);
    assert_eq!((run.code, game.read("server/Network.luau")), (1, before));
    insta::assert_snapshot!(run.out);
    let json = game.run(&["net", ".blink", "--format", "json"]);
    assert_eq!(
        json.findings(),
        [
            "invalid-schema .blink:3",
            "invalid-schema .blink:5",
            "schema-risk .blink:4"
        ]
    );
}

#[test]
fn what_cannot_be_read_or_written_is_said() {
    let game = Game::empty();
    let run = game.run(&["net", "absent"]);
    assert_eq!(
        (run.code, &*run.err),
        (2, "error: there is no schema file absent\n")
    );
    game.write("a.blink", PING);
    assert_has(
        &game.run(&["net", "a"]).out,
        "has no `ServerOutput` and no `ClientOutput`",
    );
    game.write("a.blink", OUTPUTS)
        .write("client", "a file in the folder's place");
    let run = game.run(&["net", "a"]);
    assert_eq!(run.code, 2);
    assert_has(&run.err, "cannot write client/Network.luau");
    assert!(!game.root.join("server/Network.luau").exists());
    assert_has(&game.run(&["net", "-v"]).out, env!("CARGO_PKG_VERSION"));
}
