//! Loading a module, in a game and outside one.

use conductor_net::model::Side;

use crate::{
    calls::LIBRARIES,
    game::{game, module},
};

const PING: &str = "event Ping { From: Client, Type: Reliable, Call: SingleSync, Data: u8 }";

#[track_caller]
fn fails_with(log: Vec<String>, message: &str) {
    assert!(log.iter().any(|line| line.contains(message)), "{log:?}");
}

#[test]
fn modules_of_different_schemas_refuse_each_other() {
    let with_client = |schema: &str| {
        let game = game(PING, "", "print('loaded')")
            .file("shared/Network.luau", &module(schema, Side::Client));
        game.with_players(1).log(3.0)
    };
    fails_with(
        with_client(&PING.replace("u8", "u16")),
        "come from different schemas",
    );
    fails_with(
        with_client(&PING.replace("Ping", "Pong")),
        "come from different schemas",
    );
    assert_eq!(
        with_client(&format!("-- A comment.\n{PING}")),
        ["1: loaded"]
    );
}

#[test]
fn the_wrong_side_and_a_second_module_of_one_scope_are_errors() {
    let log = |server: &str| game(PING, server, "").with_players(0).log(1.0);
    fails_with(
        log("require(Shared.Network)"),
        "can only be required on a client",
    );
    fails_with(
        log("require(script.Parent.Network:Clone())"),
        "already uses the remote scope \"BLINK\"",
    );
}

#[test]
fn remotes_have_blinks_names_and_a_scope_stays_text() {
    let server = "for _, it in Shared:GetChildren() do if it.Name:find('BLINK') then print(it.ClassName, it.Name) end end";
    let schema =
        format!("option Casing = Camel option RemoteScope = 'a\"]] On = {{b}}\\`'\n{PING}");
    game(&schema, server, "").plays(&[
        "UnreliableRemoteEvent a\"]] On = {b}\\`_BLINK_UNRELIABLE_REMOTE",
        "RemoteEvent a\"]] On = {b}\\`_BLINK_RELIABLE_REMOTE",
    ]);
}

#[test]
fn outside_a_running_game_the_modules_keep_their_shape() {
    let schema = "option PromiseLibrary = \"ReplicatedStorage.Async\"
        export struct Save { coins: u8 }
        event Up { From: Client, Type: Reliable, Call: Polling }
        event Down { From: Server, Type: Unreliable, Call: ManySync }
        function Load { Yield: Coroutine, Return: (struct { name: string, level: u8(1..9), items: u8[] }, enum { A, B }) }
        function Count { Yield: Promise, Return: u8 }";
    let stopped = |side| module(schema, side).replace("RunService:IsRunning()", "false");
    let server = "local Client = require(Shared.Network)
        Net.Down.FireAll() Net.Down.Fire() Net.Load.On(print) Net.OnRefused(print)() Net.StepReplication()
        for _ in Net.Up.Iter() do error('an event') end
        Client.Up.Fire() Client.Down.On(print)() Client.StepReplication() Client.Count.Invoke()
        local profile, letter = Client.Load.Invoke()
        print(#profile.name, profile.level, #profile.items, letter, Client.Save.Read(Net.Save.Write({ coins = 3 })).coins)
        print(Shared:FindFirstChild('BLINK_RELIABLE_REMOTE'))";
    let game = game(schema, server, "")
        .file("shared/Async.luau", LIBRARIES)
        .file("server/Network.luau", &stopped(Side::Server))
        .file("shared/Network.luau", &stopped(Side::Client));
    assert_eq!(
        game.with_players(0).log(1.0),
        ["resolved 0", "0 1 0 A 3", "nil"]
    );
}
