//! Seeded random schemas and values.

use fastrand::Rng;

use crate::{
    game::{Game, game, schema},
    random::{self, Purpose},
};

const STRUCTS: usize = 5;

/// Both sides make the same values from the same seed, so each knows what the other sent.
const SHARED: &str = "local Values, Types = require(Shared.Values), require(Shared.Types)
    local isServer = game:GetService('RunService'):IsServer()
    local side, player = if isServer then 'Server' else 'Client', isServer and joined()
    local function valuesOf(event, round)
        local world = { random = Random.new(round), items = 3, instance = function() return workspace.Floor end }
        local values = {}
        for index, type in event.data do values[index] = Values.make(type, world) end
        return values
    end
    local function fireAll(rounds, after)
        for round = 1, rounds do for _, event in Types.events do
            if event.from == side then
                local values = valuesOf(event, round)
                if isServer then table.move(values, 1, #event.data, 2) values[1] = player end
                Values.find(Net, event.path).Fire(table.unpack(values, 1, #event.data + (isServer and 1 or 0)))
                after()
            end
        end end
    end
    local function listen(listener)
        for _, event in Types.events do
            if event.from ~= side then
                Values.find(Net, event.path).On(function(...) listener(event, { select(isServer and 2 or 1, ...) }) end)
            end
        end
    end
    task.wait(1) ";

const ROUND_TRIP: &str = "local rounds, count = {}, 0
    listen(function(event, got)
        rounds[event] = (rounds[event] or 0) + 1
        local sent = valuesOf(event, rounds[event])
        for index, type in event.data do
            assert(Values.isSame(type, sent[index], got[index]), event.path[1])
            assert(Values.conforms(type, got[index], isServer), event.path[1])
        end
        count += 1
    end)
    fireAll(8, function() end)
    task.wait(1)
    print(count)";

/// Each side sends back the packets that it gets, and their sender mutates them.
const MUTATE: &str = "local remote, random = Shared.BLINK_RELIABLE_REMOTE, Random.new(1)
    local function on(it, listener)
        if isServer then return it.OnServerEvent:Connect(function(_, ...) listener(...) end) end
        return it.OnClientEvent:Connect(listener)
    end
    local function fire(it, ...) if isServer then it:FireClient(player, ...) else it:FireServer(...) end end
    local delivered, refused, packets = 0, 0, {}
    Net.OnRefused(function(...) refused += select(-1, ...) end)
    listen(function(event, got)
        for index, type in event.data do assert(Values.conforms(type, got[index], isServer), event.path[1]) end
        delivered += 1
    end)
    local echo = on(remote, function(...) fire(Shared.Echo, ...) end)
    on(Shared.Echo, function(packet, list) table.insert(packets, { buffer.tostring(packet), list }) end)
    task.wait(1)
    fireAll(3, Net.StepReplication)
    task.wait(1)
    echo:Disconnect()
    task.wait(1)
    local SPLICES = { '\\255', '\\0', '\\255\\255\\255\\255', '\\0\\0\\192\\127', '\\0\\124', '\\0\\0\\0\\0\\0\\0\\240\\127', '\\128' }
    for round = 1, 450 do
        local bytes, list = table.unpack(packets[round % #packets + 1])
        local at, kind = random:NextInteger(1, #bytes), random:NextInteger(1, 8)
        local splice = SPLICES[random:NextInteger(1, #SPLICES + 4)] or string.char(random:NextInteger(0, 255))
        if kind == 1 then bytes = bytes:sub(1, at - 1)
        elseif kind == 2 then bytes = bytes:sub(1, at) .. splice .. bytes:sub(at + 1)
        elseif kind == 3 and list then list = table.clone(list) list[random:NextInteger(1, #list + 1)] = ({ 0 / 0, workspace, {} })[round % 4]
        else bytes = bytes:sub(1, at) .. splice .. bytes:sub(at + 1 + #splice) end
        fire(remote, buffer.fromstring(bytes), list)
    end
    task.wait(4)
    print(delivered > 40, refused > 40)";

fn random_game(seed: u64, options: &str, script: &str) -> Game {
    let mut text =
        options.to_owned() + &random::structs(&mut Rng::with_seed(seed), STRUCTS, Purpose::Remotes);
    for index in 0..STRUCTS {
        for from in ["Server", "Client"] {
            let data = format!("(S{index}, boolean, S0?, boolean)");
            text += &format!(
                "event {from}{index} {{ From: {from}, Type: Reliable, Call: ManySync, Data: {data} }}\n"
            );
        }
    }
    let script = format!("{SHARED}{script}");
    game(&text, &script, &script)
        .file("shared/Values.luau", random::VALUES)
        .file(
            "shared/Types.luau",
            &format!("return {}", random::descriptions(&schema(&text))),
        )
}

#[test]
fn random_values_round_trip() {
    for seed in 0..12 {
        let options = format!("option WriteValidations = {}\n", seed % 3 != 0);
        let log = random_game(seed, &options, ROUND_TRIP)
            .with_players(1)
            .log(5.0);
        assert_eq!(log, ["40", "1: 40"], "seed {seed}");
    }
}

#[test]
fn mutated_packets_throw_nothing_and_deliver_nothing_invalid() {
    for seed in 100..108 {
        let log = random_game(seed, "", MUTATE).with_players(1).log(12.0);
        assert_eq!(log, ["true true", "1: true true"], "seed {seed}");
    }
}

#[test]
fn random_exports_read_what_they_wrote() {
    let script = "local Values, count = require(Shared.Values), 0
        for _, export in require(Shared.Types).exports do for round = 1, 8 do
            local codec = Values.find(Net, export.path)
            local value = Values.make(export.data, { random = Random.new(round), items = 3, isStored = true })
            assert(Values.isSame(export.data, value, codec.Read(codec.Write(value))), export.path[1])
            count += 1
        end end
        print(count)";
    for seed in 200..206 {
        // Blink's bytes keep a rotation badly, so `exports.rs` covers those.
        let text = random::structs(&mut Rng::with_seed(seed), STRUCTS, Purpose::Exports)
            .replace("CFrame", "vector");
        let text = ["<f64, f32>", "<i16, u8>", "<f32, i16>"]
            .iter()
            .fold(text, |text, it| text.replace(it, ""));
        let game = game(&text, script, "")
            .file("shared/Values.luau", random::VALUES)
            .file(
                "shared/Types.luau",
                &format!("return {}", random::descriptions(&schema(&text))),
            );
        assert_eq!(game.with_players(0).log(1.0), ["40"], "seed {seed}");
    }
}
