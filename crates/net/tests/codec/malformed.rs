//! What a client that does not use the module can do to the server.

use crate::game::game;

/// Sends packets past the module. The log holds the first refusal, and how many events arrived.
#[track_caller]
fn attack(data: &str, client: &str, refusal: &str, delivered: usize) {
    let schema =
        format!("event Hit {{ From: Client, Type: Reliable, Call: SingleSync, Data: {data} }}");
    let server = "local count, told = 0, false
        Net.OnRefused(function(player, event, cause) if not told then told = true print(`{player} {event}: {cause}`) end end)
        Net.Hit.On(function() count += 1 end)
        local most, before = 0, gcinfo()
        for _ = 1, 120 do task.wait() most = math.max(most, gcinfo() - before) end
        assert(most < 2500, `{most} kB were allocated`)
        print(count)";
    game(&schema, server, client).plays(&[&format!("Player1 {refusal}"), &delivered.to_string()]);
}

#[test]
fn a_flood_is_cut_at_the_budget() {
    let over = "nil: a packet of 1000000 bytes takes the player over the budget for bytes";
    attack("()", "raw(string.rep('\\0', 1e6))", over, 0);
    attack(
        "()",
        "raw(string.rep('\\0', 1e5))",
        "Hit: the player is over the budget for events",
        10_000,
    );
    let over = "nil: a packet of 60003 bytes takes the player over the budget for bytes";
    attack(
        "buffer",
        "for _ = 1, 20 do raw('\\0\\96\\234' .. string.rep('x', 60000)) end",
        over,
        8,
    );
    attack(
        "unknown",
        "raw('\\0', { string.rep('x', 6e5) })",
        "Hit: value takes the player over the budget for bytes",
        0,
    );
}

#[test]
fn a_packet_ends_at_an_unknown_id_or_where_it_is_cut() {
    attack(
        "u8",
        "raw('\\0\\1\\9\\0\\1')",
        "nil: no event has the id 9",
        1,
    );
    attack(
        "struct { id: u8, aim: vector, hp: u8 }",
        "raw('\\0\\1\\0\\0\\0')",
        "Hit: the data ends inside value.aim",
        0,
    );
    attack(
        "u8[..4]",
        "raw('\\0\\5abcde')",
        "Hit: value must have at most 4 items",
        0,
    );
    attack(
        "enum \"kind\" { A {} }",
        "raw('\\0\\1')",
        "Hit: value is no variant of its enum",
        0,
    );
}

#[test]
fn no_count_is_believed_beyond_the_packet() {
    let cut = "Hit: the data ends inside value";
    attack("u8[]", "for _ = 1, 100 do raw('\\0\\255\\255') end", cut, 0);
    attack(
        "boolean[]",
        "for _ = 1, 100 do raw('\\0\\255\\255') end",
        cut,
        0,
    );
    attack(
        "buffer(1..)",
        "raw('\\0' .. string.pack('<I4', 4e8))",
        cut,
        0,
    );
    attack(
        "unknown[]",
        "raw(string.rep('\\0\\255\\255', 100), {})",
        cut,
        0,
    );
    attack("Instance?[60000]", "raw(string.rep('\\0', 100))", cut, 0);
    attack(
        "map { [Instance]: unknown }",
        "raw('\\0\\255\\255', { workspace, 1 })",
        cut,
        0,
    );
}

#[test]
fn a_bad_value_is_refused_and_the_next_event_arrives() {
    let floats = |format: &str, bad: &str, good: &str| {
        format!("raw(string.pack('<B{format}B{format}', 0, {bad}, 0, {good}))")
    };
    attack(
        "f32(0..100)",
        &floats("f", "0 / 0", "1"),
        "Hit: value is not from 0 to 100",
        1,
    );
    attack(
        "f64",
        &floats("d", "math.huge", "1"),
        "Hit: value is not finite",
        1,
    );
    attack(
        "f16",
        &floats("H", "0x7C01", "1"),
        "Hit: value is not finite",
        1,
    );
    attack(
        "u8(1..9)",
        &floats("B", "10", "9"),
        "Hit: value is not from 1 to 9",
        1,
    );
    attack(
        "vector(0..1)",
        &floats("fff", "0, 0 / 0, 0", "0, 1, 0"),
        "Hit: value has a magnitude that is not from 0 to 1",
        1,
    );
    attack(
        "vector<f64>",
        &floats("ddd", "0, 1e300, 0", "0, 1, 0"),
        "Hit: value is not finite",
        1,
    );
    attack(
        "CFrame",
        &floats("ffffff", "0, 0, 0, 0 / 0, 0, 0", "0, 0, 0, 9, 9, 9"),
        "Hit: value is not finite",
        1,
    );
    attack(
        "DateTime",
        &floats("d", "1e300", "1"),
        "Hit: value is no date",
        1,
    );
    attack(
        "map { [f32]: u8 }",
        &floats("HfB", "1, 0 / 0, 1", "1, 1, 1"),
        "Hit: value's key is not finite",
        1,
    );
    attack(
        "enum { A }",
        &floats("B", "1", "0"),
        "Hit: value is no member of its enum",
        1,
    );
    for text in [
        "\\255",
        "\\192\\128",
        "\\237\\160\\128",
        "\\244\\144\\128\\128",
    ] {
        attack(
            "string",
            &floats("s2", &format!("'{text}'"), "'é'"),
            "Hit: value is not UTF-8",
            1,
        );
    }
}

#[test]
fn the_side_list_is_checked() {
    let floor = "workspace:WaitForChild('Floor')";
    attack(
        "Instance(BasePart)",
        &format!("raw('\\0\\0', {{ workspace, {floor} }})"),
        "Hit: value is not of the class BasePart",
        1,
    );
    attack(
        "Instance",
        "raw('\\0', { 1 })",
        "Hit: value is no instance, or one that this side does not have",
        0,
    );
    attack(
        "unknown",
        "raw('\\0\\0', { { a = { 0 / 0 } }, 1 })",
        "Hit: value holds a number that is not finite",
        1,
    );
    attack(
        "unknown",
        "raw('\\0', { { ['\\255'] = 1 } })",
        "Hit: value holds a key that is not UTF-8",
        0,
    );
    attack(
        "unknown",
        "raw('\\0', { CFrame.new(0 / 0, 0, 0) })",
        "Hit: value holds a CFrame that is not finite",
        0,
    );
    let neither = "nil: the arguments are not a buffer and a table";
    attack("u8", "raw('\\0\\0', 5)", neither, 0);
    attack(
        "u8",
        "Shared.BLINK_UNRELIABLE_REMOTE:FireServer('text')",
        neither,
        0,
    );
}

#[test]
fn a_schema_can_opt_in_to_any_float_and_any_bytes() {
    let schema = "event Hit { From: Client, Type: Reliable, Call: SingleSync, Data: (f32<NonFinite>, string<Binary>) }";
    game(
        schema,
        "Net.Hit.On(function(_, number, text) print(number, text:byte()) end)",
        "Net.Hit.Fire(-math.huge, '\\255')",
    )
    .plays(&["-inf 255"]);
}

#[test]
fn refusals_are_told_once_a_second_for_each_player() {
    let schema = "event Hit { From: Client, Type: Reliable, Call: SingleSync, EventsPerSecond: 5 }";
    let server = "local counts = {} Net.Hit.On(function(player) counts[player.Name] = (counts[player.Name] or 0) + 1 end)
        task.wait(4) print(counts.Player1, counts.Player2)";
    let client = "for _ = 1, if Players.LocalPlayer.Name == 'Player1' then 50 else 5 do Net.Hit.Fire() end task.wait(2) Net.Hit.Fire()";
    assert_eq!(
        game(schema, server, client).with_players(2).log(5.0),
        [
            "warning: Refused Hit from Player1: the player is over this event's budget for events",
            "warning: Refused Hit from Player1: the player is over this event's budget for events (the last of 44 refusals)",
            "6 6",
        ]
    );
}

#[test]
fn one_player_cannot_fill_a_queue_for_the_others() {
    let schema = "event Hit { From: Client, Type: Reliable, Call: SingleSync }";
    let server = "Net.OnRefused(function() end) task.wait(4) local counts = { Player1 = 0, Player2 = 0 }
        Net.Hit.On(function(player) counts[player.Name] += 1 end) print(counts.Player1, counts.Player2)";
    let client = "if Players.LocalPlayer.Name == 'Player1' then raw(string.rep('\\0', 1e5)) else task.wait(1) Net.Hit.Fire() end";
    assert_eq!(
        game(schema, server, client).with_players(2).log(5.0),
        ["4096 1"]
    );
}

#[test]
fn a_queue_holds_fewer_events_when_they_are_large() {
    let schema = "option BytesPerSecond = 10000
        event Hit { From: Client, Type: Reliable, Call: Polling, Data: buffer }";
    let server = "Net.OnRefused(function() end) task.wait(30) local count = 0
        for _ in Net.Hit.Iter() do count += 1 end print(count)";
    let client = "for _ = 1, 20 do Net.Hit.Fire(buffer.create(5000)) task.wait(1) end";
    game(schema, server, client).plays(&["8"]);
}
