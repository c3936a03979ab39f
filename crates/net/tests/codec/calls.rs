//! Functions.

use crate::game::game;

const DOUBLE: &str =
    "function Double { Yield: Coroutine, Data: u8, Return: (u8, string), Timeout: 2 }";

#[test]
fn a_failed_call_raises_and_later_replies_arrive() {
    let server = "Net.Double.On(function(_, number) if number == 1 then error('broken', 0) end return number * 2, 'ok' end)";
    let client = "for _, number in { 1, 200, 3 } do task.spawn(try, function() print(Net.Double.Invoke(number)) end) end";
    game(DOUBLE, server, client).plays(&[
        "warning: The handler of Double failed: broken",
        "warning: The handler of Double failed: Double: value1 must be a whole number, from 0 to 255, got 400",
        "1: line 1: Double failed: the server refused it, or its handler threw",
        "1: line 1: Double failed: the server refused it, or its handler threw",
        "1: 6 ok",
        "1: nil",
    ]);
}

#[test]
fn a_call_times_out_and_its_late_reply_reaches_no_other() {
    let server = "Net.Double.On(function(_, number) task.wait(if number == 1 then 3 else 1.5) return number * 2, 'ok' end)";
    game(
        DOUBLE,
        server,
        "try(function() Net.Double.Invoke(1) end) print(Net.Double.Invoke(2))",
    )
    .plays(&[
        "1: line 1: Double timed out: the server did not answer",
        "1: 4 ok",
    ]);
}

#[test]
fn calls_wait_for_the_handler_and_are_bounded() {
    let server = "task.wait(4) Net.Double.On(function(_, number) return number, '' end)";
    let client = "local failed = 0
        for _ = 1, 255 do task.spawn(function() if not pcall(Net.Double.Invoke, 1) then failed += 1 end end) end
        try(function() Net.Double.Invoke(2) end)
        task.wait(3)
        task.spawn(function() print(Net.Double.Invoke(3)) end)
        print(failed, (Net.Double.Invoke(4)))";
    game(DOUBLE, server, client).plays(&[
        "1: line 3: Double was not sent: too many calls are waiting for the server (255)",
        "1: 3 ",
        "1: 255 4",
    ]);
}

#[test]
fn a_player_cannot_keep_any_number_of_handlers_running() {
    let server = "local running = 0 Net.OnRefused(function() end)
        Net.Double.On(function() running += 1 coroutine.yield() end) task.wait(2) print(running)";
    game(DOUBLE, server, "raw(string.rep('\\0\\1\\0', 2000))").plays(&["256"]);
}

#[test]
fn a_call_over_its_budget_fails_at_once() {
    let schema = "function Buy { Yield: Coroutine, EventsPerSecond: 1 }";
    game(
        schema,
        "Net.OnRefused(print) Net.Buy.On(function() end)",
        "Net.Buy.Invoke() try(function() Net.Buy.Invoke() end)",
    )
    .plays(&[
        "Player1 Buy the player is over this event's budget for events 1",
        "1: line 1: Buy failed: the server refused it, or its handler threw",
    ]);
}

/// The least of each library that a module may rely on.
pub const LIBRARIES: &str = "return {
    new = function(executor)
        local promise = {}
        executor(function(...) print('resolved', ...) end, function(...) print('rejected', ...) end, function(hook) promise.cancel = hook end)
        return promise
    end,
    Try = function(call, ...) task.spawn(function(...) print('future', pcall(call, ...)) end, ...) return {} end,
}";

#[test]
fn promises_and_futures_settle_and_a_promise_can_be_cancelled() {
    let schema = "option PromiseLibrary = \"ReplicatedStorage.Async\" option FutureLibrary = \"ReplicatedStorage.Async\"
        function Soon { Yield: Promise, Data: u8, Return: u8 } function Later { Yield: Future, Data: u8, Return: u8 }";
    let server = "local function echo(_, number) return assert(number > 0 and number, 'zero') end Net.Soon.On(echo) Net.Later.On(echo)";
    let client =
        "Net.Soon.Invoke(1) Net.Soon.Invoke(2).cancel() Net.Soon.Invoke(0) Net.Later.Invoke(3)
        try(function() Net.Soon.Invoke(-1) end)";
    let log = game(schema, server, client)
        .file("shared/Async.luau", LIBRARIES)
        .with_players(1)
        .log(40.0);
    assert_eq!(
        log[1..],
        [
            "1: line 2: Soon: value must be a whole number, from 0 to 255, got -1",
            "1: resolved 1",
            "1: rejected Soon failed: the server refused it, or its handler threw",
            "1: future true 3",
        ]
    );
}
