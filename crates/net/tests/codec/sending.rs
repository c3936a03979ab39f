//! What a sender is promised.

use conductor_engine::SignalMode;

use crate::game::game;

fn event(name: &str, from: &str, data: &str) -> String {
    format!("event {name} {{ From: {from}, Type: Reliable, Call: ManySync, Data: {data} }}\n")
}

#[test]
fn a_bad_value_raises_at_the_callers_line_and_names_the_field() {
    let schema = "struct Item { id: u8, tags: map { [string]: f32(0..1) }, kind: enum { A, B } }\n"
        .to_owned()
        + &event(
            "Buy",
            "Client",
            "(Item[], string?, Instance(BasePart)?, unknown)",
        );
    let client = "local function item(changes) local it = { id = 1, tags = {}, kind = 'A' } for k, v in changes do it[k] = v end return it end
        try(function() Net.Buy.Fire({ item({}), item({ id = 300 }) }) end)
        try(function() Net.Buy.Fire({ item({ id = 1.5 }) }) end)
        try(function() Net.Buy.Fire({ item({ id = '1' }) }) end)
        try(function() Net.Buy.Fire({ item({ tags = { hot = 0 / 0 } }) }) end)
        try(function() Net.Buy.Fire({ item({ kind = 'C' }) }) end)
        try(function() Net.Buy.Fire({ sword = item({}) }) end)
        try(function() Net.Buy.Fire({}, '\\255') end)
        try(function() Net.Buy.Fire({}, nil, workspace) end)
        try(function() local loop = {} loop.self = loop Net.Buy.Fire({}, nil, nil, loop) end)";
    game(&schema, "Net.Buy.On(print)", client).plays(&[
        "1: line 2: Buy: value1[2].id must be a whole number, from 0 to 255, got 300",
        "1: line 3: Buy: value1[1].id must be a whole number, from 0 to 255, got 1.5",
        "1: line 4: Buy: value1[1].id must be a whole number, from 0 to 255, got \"1\"",
        "1: line 5: Buy: value1[1].tags[hot] must be a number, from 0 to 1, got nan",
        "1: line 6: Buy: value1[1].kind must be one of \"A\", \"B\", got \"C\"",
        "1: line 7: Buy: value1 must be a list, got a table",
        "1: line 8: Buy: value2 must be UTF-8, got a string of 1 bytes",
        "1: line 9: Buy: value3 must be an instance of BasePart, got an instance of Workspace",
        "1: line 10: Buy: value4 holds itself, or nests more than 100 deep",
    ]);
}

#[test]
fn lengths_are_checked_without_validations_and_a_failed_send_spares_the_batch() {
    let schema = "option WriteValidations = false\n".to_owned()
        + &event("Notify", "Server", "(Instance, string(..200))")
        + &event("Slots", "Server", "u8[..4]")
        + "event Lossy { From: Server, Type: Unreliable, Call: ManySync, Data: string }";
    let server = "local player = joined() task.wait(1)
        Net.Notify.Fire(player, workspace, 'first')
        try(function() Net.Notify.Fire(player, Players, string.rep('x', 300)) end)
        try(function() Net.Slots.FireAll(table.create(260, 1)) end)
        try(function() Net.Lossy.Fire(player, string.rep('x', 994)) end)
        try(function() Net.Slots.FireList({ player, workspace }, {}) end)
        assert(not pcall(Net.Slots.FireExcept, nil, { 1, {} }))
        Net.Notify.FireAll(Shared, 'second')
        local text = '' for index = 1, 993 do text ..= string.char(65 + index % 26) end
        Net.Lossy.Fire(player, text)";
    let client =
        "Net.Notify.On(print) Net.Slots.On(print) Net.Lossy.On(function(text) print(#text) end)";
    let mut log = game(&schema, server, client).with_players(1).log(3.0);
    log[4..].sort();
    assert_eq!(
        log,
        [
            "line 3: Notify: value2 must be a string of at most 200 bytes, got a string of 300 bytes",
            "line 4: Slots: value must be a list of at most 4 items, got a list of 260",
            "line 5: Lossy takes 997 bytes, and Roblox drops an unreliable event of more than 996",
            "line 6: Slots: the recipient must be a Player, got an instance of Workspace",
            "1: 993",
            "1: ReplicatedStorage second",
            "1: Workspace first",
        ]
    );
}

#[test]
fn each_player_gets_broadcasts_and_their_own_events_in_order() {
    let server = "task.wait(1) local one, two, three = table.unpack(Players:GetPlayers())
        Net.Say.FireAll('a', workspace) Net.Say.Fire(one, 'b') Net.Say.FireExcept(two, 'c', Players)
        Net.Say.FireList({ two, one }, 'd', Shared) Net.Say.FireAll(string.rep('e', 2000))
        task.wait(0.2) Net.Say.FireAll('f') task.wait(0.2) Net.Say.FireExcept(three, 'g')";
    let client = "local heard = {}
        Net.Say.On(function(text, it) table.insert(heard, text:sub(1, 1) .. (it and it.Name:sub(1, 1) or '')) end)
        task.wait(3) print(table.concat(heard, ' '))";
    let game = game(
        &event("Say", "Server", "(string, Instance?)"),
        server,
        client,
    );
    assert_eq!(
        game.with_players(3).log(5.0),
        ["1: aW b cP dR e f g", "2: aW dR e f g", "3: aW cP e f"]
    );
}

#[test]
fn a_newcomer_gets_what_is_broadcast_after_joining_and_nothing_from_before() {
    let schema = "option ManualReplication = true\n".to_owned() + &event("Say", "Server", "string");
    let server = "Net.Say.FireAll('before')
        Players.PlayerAdded:Connect(function(player) Net.Say.FireAll(`welcome {player.Name}`) end)
        task.wait(2) Net.StepReplication()";
    for mode in [SignalMode::Immediate, SignalMode::Deferred] {
        let mut live = game(&schema, server, "Net.Say.On(print)")
            .signals(mode)
            .with_players(1);
        assert_eq!(live.log(1.0), [""; 0]);
        live.join();
        assert_eq!(
            live.log(3.0),
            [
                "1: welcome Player1",
                "1: welcome Player2",
                "2: welcome Player2"
            ]
        );
    }
}

#[test]
fn nothing_is_kept_for_a_player_who_has_left() {
    let schema = event("Give", "Server", "unknown")
        + &event("Unheard", "Client", "u8")
        + "function Ask { Yield: Coroutine, Return: u8 }";
    let server = "local held = setmetatable({}, { __mode = 'k' })
        local function give(player) local it = {} held[it] = true Net.Give.Fire(player, it) end
        Net.Ask.On(function() task.wait(2) return 1 end)
        Players.PlayerRemoving:Connect(function(player)
            give(player) task.wait(3) give(player) Net.Give.FireList({ player }, 1) task.wait(1)
            Net.Unheard.On(print)
            for _ = 1, 300 do local _ = buffer.create(100000) end
            print(next(held))
        end)";
    for mode in [SignalMode::Immediate, SignalMode::Deferred] {
        let live = game(&schema, server, "Net.Unheard.Fire(1) Net.Ask.Invoke()")
            .signals(mode)
            .with_players(1);
        assert_eq!(live.log(1.0), [""; 0]);
        live.clients[0].leave();
        assert_eq!(live.log(6.0), ["nil"]);
    }
}

#[test]
fn a_table_that_goes_bad_after_it_was_fired_costs_only_itself() {
    let server = "local player, later = joined(), {}
        Net.Give.Fire(player, later) Net.Give.Fire(player, 'kept') later.self = later";
    let log = game(
        &event("Give", "Server", "unknown"),
        server,
        "Net.Give.On(print)",
    )
    .with_players(1)
    .log(3.0);
    assert!(
        log[0].starts_with("error: Roblox cannot send a value of type unknown"),
        "{log:?}"
    );
    assert_eq!(log[1..], ["1: nil", "1: kept"]);
}

#[test]
fn what_blink_garbles_arrives_whole() {
    let schema = event(
        "Send",
        "Server",
        "(DateTime, u8, u8?[3], f16, unknown[], f32(0..0.1), vector(0..1))",
    );
    let server = "Net.Send.Fire(joined(), DateTime.fromUnixTimestamp(99), 7, { 1, nil, 3 }, 0 / 0, { nil, false }, 0.1, Vector3.new(1, 2, 2).Unit)";
    let client = "Net.Send.On(function(date, byte, list, half, things, tenth, unit)
        print(date.UnixTimestamp, byte, list[1], list[2], list[3], half ~= half, things[1], things[2], tenth, unit.Magnitude <= 1) end)";
    game(&schema, server, client).plays(&["1: 99 7 1 nil 3 true nil false 0.1 true"]);
}

#[test]
fn a_client_cannot_fire_what_no_budget_would_admit() {
    let schema = "option BytesPerSecond = 1000\n".to_owned() + &event("Upload", "Client", "buffer");
    game(&schema, "", "try(function() Net.Upload.Fire(buffer.create(2000)) end)").plays(&[
        "1: line 1: Upload takes 2003 bytes, and the server accepts 1000 a second: give it a higher BytesPerSecond",
    ]);
}
