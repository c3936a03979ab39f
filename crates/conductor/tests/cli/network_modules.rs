//! The generated network modules, as `conductor check` sees them.

use crate::game::Game;

const PROJECT: &str = r#"{ "name": "game", "tree": { "$className": "DataModel",
    "ReplicatedStorage": { "$path": "shared" }, "ServerScriptService": { "$path": "server" } } }"#;

const OPTIONS: &str = r#"option ServerOutput = "./server/Network.luau" option ClientOutput = "./shared/Network.luau"
    option TypesOutput = "./shared/Types.luau" option Casing = Camel
    option PromiseLibrary = "ReplicatedStorage.Async" option FutureLibrary = "ReplicatedStorage.Async"
"#;

const SCHEMA: &str = r#"
    export struct Save {
        end: u8(1..9), read: i16?, ["two words"]: f16(0.1..0.7), flags: set { a, b }, bits: boolean[], on: boolean,
        off: boolean, text: string(..9), bytes: buffer, aim: vector<i8>(0..9), at: CFrame<f16>, color: Color3,
        brick: BrickColor, when: DateTime, counts: map { [f32]: u32?[] }, mode: enum { A, B, C, D, E, F, G, H, I }?,
    }
    struct Box<T> { value: T, others: T[] }
    enum Step<T> = "kind" { Wait {}, Take { item: Box<T>, mode: enum { Fast, Slow } } }
    struct All { save: Save, steps: Step<Instance(Tool)?>[], owners: map { [Instance]: unknown } }
    scope Shop {
        event Up { From: Client, Type: Reliable, Call: ManySync, Data: (All, u8), EventsPerSecond: 5 }
        event Down { From: Server, Type: Reliable, Call: Polling, Data: All }
        event Look { From: Client, Type: Unreliable, Call: Polling, Data: (Instance(Model), vector, string(..9)) }
        event Flash { From: Server, Type: Unreliable, Call: SingleAsync }
        function Ask { Yield: Coroutine, Data: Step<u8>, Return: (Save, enum { Yes, No }) }
        function Soon { Yield: Promise, Return: u8 }
        function Later { Yield: Future, Data: u8 }
    }
"#;

const ASYNC: &str = "export type Future<T...> = { await: () -> T... }\nreturn {}\n";

const SERVER: &str = r#"--!strict
local Net = require(script.Parent.Network)
Net.Shop.Up.on(function(player, all: Net.All, count)
	Net.Shop.Down.fire(player, all)
	Net.Shop.Flash.fireExcept(player)
	return count + all.save["end"]
end)
for index, player, model, aim in Net.Shop.Look.iter() do
	print(index + player.UserId, model:GetPivot() * aim)
end
Net.Shop.Soon.on(function()
	return 1
end)
Net.Shop.Later.on(function() end)
Net.onRefused(function(player, event, cause, count)
	print(player.Name, event, #cause + count)
end)
Net.Shop.Down.fireAll(5)
"#;

const CLIENT: &str = r#"--!strict
local Net = require(script.Parent.Network)
local save = Net.Shop.Ask.invoke({ kind = "Wait" })
print(buffer.len(Net.Save.write(save)))
local wrong: string = Net.Shop.Soon.invoke():expect()
return wrong
"#;

#[test]
fn they_are_strict_under_both_solvers_and_type_their_call_sites() {
    for (solver, validates) in [("old", true), ("new", true), ("old", false)] {
        let game = Game::new(&[
            ("default.project.json", PROJECT),
            (
                "conductor.toml",
                &format!("[types]\nsolver = \"{solver}\"\n"),
            ),
            (
                "net.blink",
                &format!("{OPTIONS}option WriteValidations = {validates}{SCHEMA}"),
            ),
            ("shared/Async.luau", ASYNC),
            ("shared/Caller.luau", CLIENT),
            ("server/Main.server.luau", SERVER),
        ]);
        game.run(&["net", "net.blink"]);
        let run = game.check(&[]);
        let mut findings = run.findings();
        findings.retain(|it| !it.contains("one-ended-event"));
        assert_eq!(
            findings,
            [
                "type-error server/Main.server.luau:18",
                "type-error shared/Caller.luau:5"
            ],
            "{solver}: {}",
            run.text()
        );
    }
}
