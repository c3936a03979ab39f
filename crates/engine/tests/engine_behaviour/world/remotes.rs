use super::game;

const SHOW: &str = "local function show(it)
        if type(it) ~= 'table' then return if type(it) == 'buffer' then `buffer {buffer.len(it)}` else `{typeof(it)} {it}` end
        local parts = {}
        for key, value in it do table.insert(parts, `{show(key)}={show(value)}`) end
        table.sort(parts)
        return '{' .. table.concat(parts, ',') .. '}'
    end ";

/// Each value, and how it arrives.
const CROSSINGS: [(&str, &str); 23] = [
    ("{ 1, 2 }", "{number 1=number 1,number 2=number 2}"),
    ("{ 1, nil, 3 }", "{number 1=number 1,number 3=number 3}"),
    (
        "{ [1] = 1, [2] = 2, [4] = 4 }",
        "{number 1=number 1,number 2=number 2,number 4=number 4}",
    ),
    ("{ 1, a = 2 }", "{number 1=number 1}"),
    ("{ [10] = true }", "{string 10=boolean true}"),
    ("{ [1.5] = true }", "{string 1=boolean true}"),
    (
        "{ [0] = 1, [-1] = 2 }",
        "{string -1=number 2,string 0=number 1}",
    ),
    (
        "{ [workspace] = 1 }",
        "{string <Instance> (Workspace)=number 1}",
    ),
    (
        "{ [Vector3.new(1, 2, 3)] = 1 }",
        "{string <Vector3> (1, 2, 3)=number 1}",
    ),
    ("{ f = print, g = {} }", "{string g={}}"),
    ("setmetatable({}, { __iter = error })", "{}"),
    (
        "{ Instance.new('Part'), workspace.Floor }",
        "{number 2=Instance Floor}",
    ),
    ("print", "nil nil"),
    ("0 / 0", "number nan"),
    ("-0", "number -0"),
    ("math.huge", "number inf"),
    ("'a\\0b'", "string a\0b"),
    ("buffer.create(3)", "buffer 3"),
    ("Enum.Material.Wood", "EnumItem Enum.Material.Wood"),
    ("Vector3.new(1, 2, 3)", "Vector3 1, 2, 3"),
    ("UDim2.new(1, 2, 3, 4)", "UDim2 {1, 2}, {3, 4}"),
    ("Vector2int16.new(1, 2)", "Vector2int16 1, 2"),
    ("DateTime.fromUnixTimestampMillis(5)", "DateTime 5"),
];

#[test]
fn values_cross_by_robloxs_rules_both_ways() {
    let sends = |call: &str| {
        CROSSINGS
            .map(|it| format!("Shared.Event:{call}({})", it.0))
            .join("\n")
    };
    let log = game(
        &format!(
            "{SHOW} Shared.Event.OnServerEvent:Connect(function(_, it) print(show(it)) end) task.wait(1) {}",
            sends("FireAllClients")
        ),
        &format!(
            "{SHOW} Shared.Event.OnClientEvent:Connect(function(it) print(show(it)) end) {}",
            sends("FireServer")
        ),
    );
    let expected = ["", "1: "].map(|side| CROSSINGS.map(|it| format!("{side}{}", it.1)));
    assert_eq!(log.with_players(1).log(2.0), expected.concat());
}

#[test]
fn misuse_raises_robloxs_errors() {
    game(
        "local it, cycle = Shared.Event, {} cycle[1] = cycle
        try(it.FireServer, it) try(it.FireClient, it, workspace) try(it.FireAllClients, it, cycle)
        try(it.FireAllClients, it, { [true] = 1 }) Shared.Ask:InvokeServer() print('returned')",
        "local it = Shared.Event
        try(it.FireClient, it, Players.LocalPlayer) try(function() it.OnServerEvent:Connect(print) end)
        Shared.Ask:InvokeClient(Players.LocalPlayer) print('returned')",
    )
    .plays(&[
        "FireServer can only be called from the client",
        "FireClient: player argument must be a Player object",
        "tables cannot be cyclic",
        "Invalid table key type used",
        "1: FireClient can only be called from the server",
        "1: OnServerEvent can only be used on the server",
    ]);
}

#[test]
fn calls_keep_their_order_among_changes_and_unreliable_ones_come_last() {
    game(
        "task.wait(1) local to, floor = Players.Player1, workspace.Floor
        Shared.Lossy:FireClient(to, 'lossy') floor:SetAttribute('V', 2) Shared.Event:FireClient(to, 'first', nil)
        floor:SetAttribute('V', 4) Shared.Other:FireClient(to, make('Part', 'New', workspace), make('Part', 'Hidden', game.ServerStorage))",
        "for _, it in { Shared.Lossy, Shared.Other, Shared.Event } do
            it.OnClientEvent:Connect(function(...) print(workspace.Floor:GetAttribute('V'), ...) end)
        end",
    )
    .signals(conductor_engine::SignalMode::Immediate)
    .with_players(2)
    .logs(2.0, &["1: 4 first nil", "1: 4 New nil", "1: 4 lossy"]);
}

#[test]
fn only_a_reliable_remote_keeps_calls_for_a_late_listener() {
    game(
        "task.wait(2) print(Shared.Event.OnServerEvent:Wait()) local count = 0
        Shared.Event.OnServerEvent:Connect(function() count += 1 end) Shared.Lossy.OnServerEvent:Connect(print)
        task.wait(1) print(count)",
        "for index = 1, 300 do Shared.Event:FireServer(index) end Shared.Lossy:FireServer()",
    )
    .plays(&[
        "warning: Remote event invocation discarded for ReplicatedStorage.Event; did you forget to implement OnServerEvent?",
        "Player1 1",
        "255",
    ]);
}

#[test]
fn an_unreliable_remote_drops_what_is_over_a_thousand_bytes() {
    let log = game(
        "Shared.Lossy.OnServerEvent:Connect(function(_, it) print(if type(it) == 'buffer' then buffer.len(it) else #it) end)",
        "local function noise(size) return buffer.fromstring(('ab'):rep(size):sub(1, size)) end
        for over = 0, 1 do
            for _, it in { ('x'):rep(997 + over), noise(996 + over), table.create(110 + over, 0.5), table.create(76 + over, Vector3.one) } do
                Shared.Lossy:FireServer(it)
            end
        end
        Shared.Lossy:FireServer(buffer.create(4000))",
    );
    let log = log.with_players(1).log(1.0);
    assert_eq!(log[..5], ["997", "996", "110", "76", "4000"]);
    assert_eq!(
        log[5],
        "1: warning: client/Main.client.luau:4: ReplicatedStorage.Lossy dropped an event of 1001 bytes, as its limit is 1000"
    );
    assert_eq!(log.len(), 9);
}

#[test]
fn a_client_is_held_to_five_hundred_events_a_second() {
    game(
        "local counts = { Event = 0, Lossy = 0 }
        for name in counts do Shared[name].OnServerEvent:Connect(function() counts[name] += 1 end) end
        task.wait(0.7) print(counts.Event < 800) task.wait(1) print(counts.Event, counts.Lossy)",
        "for _ = 1, 1000 do Shared.Event:FireServer() Shared.Lossy:FireServer() end",
    )
    .plays(&["true", "1000 500"]);
}

#[test]
fn a_function_waits_for_its_last_callback_and_rethrows() {
    game(
        "task.wait(1) Shared.Ask.OnServerInvoke = function() return 'early' end
        Shared.Ask.OnServerInvoke = function(player, n) task.wait(1) assert(n, 'no number') return player, n + 1 end
        try(Shared.Ask.InvokeClient, Shared.Ask, Players.Player1, 'no')",
        "Shared.Ask.OnClientInvoke = function(it) error(it, 0) end
        print(Shared.Ask:InvokeServer()) print(Shared.Ask:InvokeServer(1)) try(Shared.Ask.InvokeServer, Shared.Ask, nil)",
    )
    .plays(&["no", "1: early", "1: Player1 2", "1: server/Main.server.luau:2: no number"]);
}

#[test]
fn invoking_a_client_fails_only_when_it_leaves() {
    let live = game(
        "try(Shared.Ask.InvokeClient, Shared.Ask, Players.PlayerAdded:Wait())",
        "",
    )
    .with_players(1);
    live.logs(600.0, &[]);
    live.client(1).leave();
    live.logs(
        1.0,
        &["Player Players.Player1 disconnected during remote call"],
    );
}

#[test]
fn calls_on_their_way_count_against_the_memory_limit() {
    let mut run = game(
        "task.wait(1) local text = ('x'):rep(1000) while true do Shared.Event:FireAllClients(text) end",
        "Shared.Event.OnClientEvent:Connect(function() end)",
    );
    run.settings.memory_limit = 16 << 20;
    run.plays(&["stopped at 1: not enough memory: the limit is 16 MiB"]);
}
