//! The mirror of a profile beside Replica, in one server of `conductor test`.

use std::{fmt::Write, fs};

use anyhow::Result;

use super::MODES;
use crate::{
    bench::Bench,
    copy::{copy_compiled_as, runtime},
    folder::{Folder, PROJECT_FILE},
    process::{median, output},
    table::{Row, TWICE, Target},
};

const WRITES: usize = 20_000;

/// What is written, then how Replica and Conductor write it for the count `n`.
const CASES: [[&str; 3]; 3] = [
    [
        "a number",
        "replica:Set({ 'Currency', 'Coins' }, n)",
        "Profile.Currency.Coins.set(player, n)",
    ],
    [
        "a number in a map",
        "replica:Set({ 'Inventory', 'Items', keys[n % 10 + 1] }, n)",
        "Profile.Inventory.Items.setEntry(player, keys[n % 10 + 1], n)",
    ],
    [
        "a table in a map",
        "replica:Set({ 'Inventory', 'Pets', keys[n % 10 + 1] }, { Name = 'Rex', Level = n })",
        "Profile.Inventory.Pets.setEntry(player, keys[n % 10 + 1], { Name = 'Rex', Level = n })",
    ],
];

const PROJECT: &str = r#"{ "name": "bench", "globIgnorePaths": ["ours/server"], "tree": { "$className": "DataModel",
    "ReplicatedStorage": { "$path": "peer/ReplicatedStorage", "Conductor": { "$path": "ours" } },
    "ServerScriptService": { "$path": "peer/ServerScriptService", "Conductor": { "$path": "ours/server" },
        "Bench": { "$path": "src" } } } }"#;

/// Joins two players whose saves are of 1 KB and 1 MB, each with a client of both libraries.
const SETUP: &str = r#"
local ReplicatedStorage, ServerScriptService = game.ReplicatedStorage, game.ServerScriptService
local Replica = require(ServerScriptService.ReplicaServer)
local flush = require(ServerScriptService.Conductor.Network).StepReplication
local profiles = require(ServerScriptService.Conductor.Data).declare({
    storeName = 'Bench', migrations = {},
    template = { Currency = { Coins = 0 }, Inventory = { Items = {}, Pets = {} } },
    fields = {
        { path = { 'Currency', 'Coins' }, shape = 'number' },
        { path = { 'Inventory', 'Items' }, shape = { map = 'number' } },
        { path = { 'Inventory', 'Pets' }, shape = { map = { record = { Name = 'string', Level = 'number' } } } },
    },
})
local Profile, keys, guests, replicas = profiles.fields, {}, {}, {}
for at = 1, 10 do keys[at] = `Item{at}` end

-- The sizes that Roblox's encoding is known to have, before it compresses a buffer.
local function weigh(value)
    if type(value) == 'string' then return #value + 2 end
    if type(value) == 'buffer' then return buffer.len(value) + 4 end
    if type(value) ~= 'table' then return 9 end
    local size = 2
    for key, item in value do size += weigh(item) + (if type(key) == 'string' then #key + 1 else 0) end
    return size
end

beforeAll(function(context)
    profiles.start()
    for userId, bytes in { 1e3, 1e6 } do
        local data = { Currency = { Coins = 0 }, Inventory = { Items = {}, Pets = {} } }
        for at = 1, bytes / 50 do
            data.Inventory.Items[`Item{at}`], data.Inventory.Pets[`Item{at}`] = 1, { Name = 'Rex', Level = 1 }
        end
        context.world.store('Bench').set(`{userId}`, { Data = data, MetaData = { SessionLoadCount = 1 }, GlobalUpdates = { 0, {} } })
        guests[userId] = context.world.join({ userId = userId })
        guests[userId].run(function()
            require(ReplicatedStorage.ReplicaClient).RequestData()
            require(ReplicatedStorage.Conductor.Mirror).waitForProfile()
            task.wait(1)
        end)
        replicas[userId] = Replica.New({ Token = Replica.Token(`Data{userId}`), Data = data })
        replicas[userId]:Subscribe(guests[userId].player)
    end
    task.wait(1)
end)

local function bytesOf(work)
    task.wait(1)
    guests[1].run(function()
        _G.bytes, _G.links = 0, {}
        for _, remote in ReplicatedStorage:GetDescendants() do
            if remote:IsA('RemoteEvent') then
                table.insert(_G.links, remote.OnClientEvent:Connect(function(...) _G.bytes += 7 + weigh({ ... }) end))
            end
        end
    end)
    work()
    task.wait(1)
    return guests[1].run(function()
        for _, link in _G.links do link:Disconnect() end
        return _G.bytes
    end)
end
"#;

/// For one write. Each pair is Replica's figure, then ours.
struct Cost {
    ms: [f64; 2],
    /// Ours, in the profile of 1 MB.
    ms_when_large: f64,
    bytes: [f64; 2],
}

pub fn run(bench: &Bench) -> Result<()> {
    let games = [game(bench, MODES[0])?, game(bench, MODES[1])?];
    let mut bytes = Row::of_bytes("Mirror: the bytes of each of those three, 100 a frame");
    let mut large = Row::new("Mirror: each of them in a profile of 1 MB, 100 a frame, interpreted");
    for [name, theirs, ours] in CASES {
        for burst in [1, 100] {
            let [interpreted, native] = games.each_ref().map(|it| compare(it, theirs, ours, burst));
            let interpreted = interpreted?;
            Row::new(format!("Mirror: write {name}, {burst} a frame"))
                .beside("Replica", interpreted.ms, TWICE)
                .beside("Replica", native?.ms, TWICE)
                .print();
            if burst > 1 {
                bytes = bytes.beside("Replica", interpreted.bytes, TWICE);
                large = large.alone(interpreted.ms_when_large, Target::None);
            }
        }
    }
    bytes.print();
    large.print();
    Ok(())
}

fn game<'a>(bench: &'a Bench, directive: &str) -> Result<Folder<'a>> {
    let game = Folder::empty(bench)?;
    copy_compiled_as(
        &bench.peer("Replica")?.join("src"),
        &game.join("peer"),
        directive,
    )?;
    copy_compiled_as(&runtime().join("src"), &game.join("ours"), directive)?;
    output(game.conductor(&["install", &runtime().to_string_lossy()]))?;
    let store = fs::read(runtime().join(".conductor/ProfileStore.luau"))?;
    game.write("ours/server/ProfileStore.luau", store)?;
    game.write(PROJECT_FILE, PROJECT)?;
    Ok(game)
}

/// A timed test never yields, so it holds the server's work alone: the writes, and the remote
/// calls that they cause. The test after it lets the packets arrive.
fn compare(game: &Folder, theirs: &str, ours: &str, burst: usize) -> Result<Cost> {
    let mut spec = format!("{SETUP}\nlocal sides, n = {{}}, 0\n");
    for (user, write, end_frame) in [(1, theirs, ""), (1, ours, "flush()"), (2, ours, "flush()")] {
        writeln!(
            spec,
            "table.insert(sides, function(frames)
                    local player, replica = guests[{user}].player, replicas[{user}]
                    for _ = 1, frames do for _ = 1, {burst} do n += 1 {write} end {end_frame} end
                end)"
        )?;
    }
    let (runs, frames) = (game.bench.runs(), WRITES / burst);
    writeln!(
        spec,
        "for side = 1, 2 do
                it(`bytes {{side}}`, function() print(bytesOf(function() sides[side](1) end)) end)
            end
            for run = 1, {runs} do for side, work in sides do
                it(`timed {{run}} {{side}}`, function() work({frames}) end)
                it(`arrives {{run}} {{side}}`, function() task.wait(0.5) end)
            end end"
    )?;
    let tests = game.results_of(&spec)?;

    let bytes = |side: usize| {
        let printed = tests[side]["output"].to_string();
        let digits = printed.replace(|it: char| !it.is_ascii_digit(), "");
        anyhow::Ok(digits.parse::<f64>()? / burst as f64)
    };
    let [peer, small, large] = [0, 1, 2].map(|side| {
        let timed = tests.iter().skip(2 + 2 * side).step_by(6);
        median(timed.filter_map(|it| it["ms"].as_f64())) / WRITES as f64
    });
    Ok(Cost {
        ms: [peer, small],
        ms_when_large: large,
        bytes: [bytes(0)?, bytes(1)?],
    })
}
