use super::{live, serves};
use crate::run::log_of;

#[test]
fn a_message_reaches_every_server_in_order() {
    let game = live(
        "local M = S.MessagingService
        M:SubscribeAsync('news', function(it) print(it.Data.n, it.Data.from == game.JobId, os.time() - it.Sent < 3) end)
        M:SubscribeAsync('news', error):Disconnect()
        if time() < 1 then task.wait(5) for n = 1, 2 do M:PublishAsync('news', { n = n, from = game.JobId }) end end",
        "",
    );
    game.world.run_for(2.0);
    let second = game.world.start_server(&game.place).unwrap();
    assert_eq!(game.log_after(10.0), ["1 true true", "2 true true"]);
    assert_eq!(log_of(second.engine()), ["1 false true", "2 false true"]);
}

#[test]
fn topics_messages_and_subscriptions_have_limits() {
    serves(
        "local M = S.MessagingService try(M, 'PublishAsync', ('t'):rep(81), 1) try(M, 'PublishAsync', 't', ('m'):rep(1024))
        try(M, 'PublishAsync', 't', workspace)
        for topic = 1, 20 do M:SubscribeAsync(topic, print) end try(M, 'SubscribeAsync', 't', print)
        for _ = 1, 600 do task.spawn(M.PublishAsync, M, 't', 1) end try(M, 'PublishAsync', 't', 1)",
        &[
            "MessagingService: Topic names cannot be more than 80 characters.",
            "MessagingService:PublishAsync(): Cannot publish, data exceeded 1kb",
            "MessagingService:PublishAsync(): Cannot publish message, can only accept valid UTF-8 characters.",
            "MessagingService:SubscribeAsync(): Too many subscriptions",
            "MessagingService:PublishAsync(): Cannot publish, rate limit exceeded",
        ],
    );
}

#[test]
fn a_flooded_topic_drops_messages() {
    serves(
        "local M, count = S.MessagingService, 0 M:SubscribeAsync('t', function() count += 1 end)
        for _ = 1, 200 do task.spawn(M.PublishAsync, M, 't', 1) end task.wait(5) print(count)",
        &["120"],
    );
}

#[test]
fn a_server_subscribes_at_most_240_times_a_minute() {
    serves(
        "local M, count = S.MessagingService, 0
        local function visit() M:SubscribeAsync('t', print):Disconnect() end
        while count < 300 and pcall(visit) do count += 1 end print(count) task.wait(60) print((pcall(visit)))",
        &["240", "true"],
    );
}
