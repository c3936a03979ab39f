use std::{
    fmt::Write,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

use crate::{
    copy::copy_compiled_as,
    timing::{Subject, median},
};

const WRITES: usize = 20_000;

/// What is written, then how Replica and Conductor write it for the count `n`.
const CASES: [[&str; 3]; 3] = [
    [
        "A number",
        "replica:Set({ 'Currency', 'Coins' }, n)",
        "Profile.Currency.Coins.set(player, n)",
    ],
    [
        "A number in a map",
        "replica:Set({ 'Inventory', 'Items', keys[n % 10 + 1] }, n)",
        "Profile.Inventory.Items.setEntry(player, keys[n % 10 + 1], n)",
    ],
    [
        "A table in a map",
        "replica:Set({ 'Inventory', 'Pets', keys[n % 10 + 1] }, { Name = 'Rex', Level = n })",
        "Profile.Inventory.Pets.setEntry(player, keys[n % 10 + 1], { Name = 'Rex', Level = n })",
    ],
];

const PROJECT: &str = r#"{ "name": "bench", "globIgnorePaths": ["ours/server"], "tree": { "$className": "DataModel",
    "ReplicatedStorage": { "$path": "peer/ReplicatedStorage", "Conductor": { "$path": "ours" } },
    "ServerScriptService": { "$path": "peer/ServerScriptService", "Conductor": { "$path": "ours/server" },
        "Bench": { "$path": "bench" } } } }"#;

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

/// The mirror of a profile beside Replica, in one server of `conductor test`
#[derive(clap::Args)]
pub struct Mirror {
    /// The `src` folder of Replica's repository
    #[arg(long)]
    replica: PathBuf,
    #[command(flatten)]
    subject: Subject,
}

impl Mirror {
    pub fn run(self) -> Result<()> {
        let runtime = Path::new(env!("CARGO_MANIFEST_DIR")).join("../runtime");
        self.subject.command(&runtime, &["install"])?.output()?;
        println!(
            "| Code | Write | In a frame | Replica | Ours | Ratio | Ours at 1 MB | Bytes: Replica, ours | Ratio |"
        );
        println!("|---|---|---|---|---|---|---|---|---|");
        for (mode, directive) in [("Interpreted", ""), ("Native", "--!native\n")] {
            let folder = tempfile::tempdir()?;
            let root = folder.path();
            copy_compiled_as(&runtime.join("src"), &root.join("ours"), directive)?;
            copy_compiled_as(&self.replica, &root.join("peer"), directive)?;
            fs::copy(
                runtime.join(".conductor/ProfileStore.luau"),
                root.join("ours/server/ProfileStore.luau"),
            )?;
            fs::write(root.join("default.project.json"), PROJECT)?;
            fs::create_dir(root.join("bench"))?;
            for [name, theirs, ours] in CASES {
                for burst in [1, 100] {
                    let cells = self.compare(root, theirs, ours, burst)?;
                    println!("| {mode} | {name} | {burst} | {cells} |");
                }
            }
        }
        Ok(())
    }

    /// A timed test never yields, so it holds the server's work alone: the writes, and the remote
    /// calls that they cause. The test after it lets the packets arrive.
    fn compare(&self, root: &Path, theirs: &str, ours: &str, burst: usize) -> Result<String> {
        let mut spec =
            format!("--!optimize 2\nreturn function() {SETUP}\nlocal sides, n = {{}}, 0\n");
        for (user, write, end_frame) in
            [(1, theirs, ""), (1, ours, "flush()"), (2, ours, "flush()")]
        {
            writeln!(
                spec,
                "table.insert(sides, function(frames)
                    local player, replica = guests[{user}].player, replicas[{user}]
                    for _ = 1, frames do for _ = 1, {burst} do n += 1 {write} end {end_frame} end
                end)"
            )?;
        }
        let (runs, frames) = (self.subject.runs, WRITES / burst);
        writeln!(
            spec,
            "for side = 1, 2 do
                it(`bytes {{side}}`, function() print(bytesOf(function() sides[side](1) end)) end)
            end
            for run = 1, {runs} do for side, work in sides do
                it(`timed {{run}} {{side}}`, function() work({frames}) end)
                it(`arrives {{run}} {{side}}`, function() task.wait(0.5) end)
            end end end"
        )?;
        fs::write(root.join("bench/mirror.spec.luau"), spec)?;
        let report = self.subject.test_report(root)?;
        let tests = report["tests"].as_array().context("no test ran")?;

        let bytes = |side: usize| -> Result<f64> {
            let printed = tests[side]["output"].to_string();
            Ok(printed
                .replace(|it: char| !it.is_ascii_digit(), "")
                .parse::<f64>()?
                / burst as f64)
        };
        let [peer, small, large] = [0, 1, 2].map(|side| {
            let timed = tests.iter().skip(2 + 2 * side).step_by(6);
            median(timed.filter_map(|it| it["ms"].as_f64())) * 1e6 / WRITES as f64
        });
        let (peer_bytes, our_bytes) = (bytes(0)?, bytes(1)?);
        Ok(format!(
            "{peer:.0} ns | {small:.0} ns | {:.1}x | {large:.0} ns | {peer_bytes:.0}, {our_bytes:.0} | {:.1}x",
            peer / small,
            peer_bytes / our_bytes
        ))
    }
}
