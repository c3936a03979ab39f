//! MessagingService, between the servers of one universe.

use std::{cell::RefCell, collections::BTreeMap, ops::RangeInclusive};

use mlua::Value;

use super::Behaviour;
use crate::{
    Call, Engine, InstanceId, Outcome, Phase, Raise, Request, Side,
    json::Foreign,
    signal::{ConnectionId, Handler, SignalId},
    universe::Window,
};

const TOPIC_LENGTH: usize = 80;

/// In bytes of JSON.
const MESSAGE_LENGTH: usize = 1024;

/// From the backend to a subscriber, in frames.
const DELIVERY: RangeInclusive<u64> = 30..=60;

pub const BEHAVIOURS: &[Behaviour] = &[Behaviour {
    methods: &[("PublishAsync", publish), ("SubscribeAsync", subscribe)],
    ..Behaviour::of("MessagingService")
}];

#[derive(Default)]
struct Station {
    topics: RefCell<BTreeMap<String, SignalId>>,
    subscriptions: RefCell<Vec<ConnectionId>>,
    published: RefCell<Window>,
    subscribed: RefCell<Window>,
    received: RefCell<BTreeMap<String, Window>>,
    /// The frame of the last delivery, so that messages keep their order.
    busy_until: RefCell<u64>,
}

fn topic(call: Call) -> Result<String, Raise> {
    call.only_on(
        Side::Server,
        "MessagingService can only be used on the server",
    )?;
    let topic = call.string(1)?;
    match topic.len() {
        0 => Err("MessagingService: Topic names cannot be empty.".into()),
        1..=TOPIC_LENGTH => Ok(topic),
        _ => Err("MessagingService: Topic names cannot be more than 80 characters.".into()),
    }
}

fn publish(call: Call, _: InstanceId) -> Outcome {
    let (engine, topic) = (call.engine, topic(call)?);
    let refusal = |why| format!("MessagingService:PublishAsync(): Cannot publish{why}");
    let json = engine.encode(&call.present(2)?, Foreign::Refused);
    let json =
        json.map_err(|it| it.worded(refusal(" message, can only accept valid UTF-8 characters.")))?;
    if json.len() > MESSAGE_LENGTH {
        return Err(refusal(", data exceeded 1kb").into());
    }
    let (limit, now) = (600 + 240 * engine.players().len(), engine.clock.elapsed());
    if !(engine.state::<Station>().published.borrow_mut()).admit(1, limit, now) {
        return Err(refusal(", rate limit exceeded").into());
    }
    let request = Request::read("MessagingService", "PublishAsync").about(&topic, "");
    let sent = engine.clock.unix_time().floor();
    call.ask(request.writing(), move |engine| {
        for server in engine.universe().servers() {
            deliver(&server, &topic, json.clone(), sent);
        }
        Ok(Vec::new())
    })
}

/// A message beyond the topic's limit is dropped, and its sender is not told.
fn deliver(server: &Engine, topic: &str, json: String, sent: f64) {
    let (station, now) = (server.state::<Station>(), server.clock.frame());
    let Some(signal) = station.topics.borrow().get(topic).copied() else {
        return;
    };
    let (limit, time) = (
        40 + 80 * server.universe().servers().len(),
        server.clock.elapsed(),
    );
    if !(station
        .received
        .borrow_mut()
        .entry(topic.to_owned())
        .or_default())
    .admit(1, limit, time)
    {
        return;
    }
    let due = now + server.universe().chance.borrow_mut().u64(DELIVERY);
    let due = due.max(station.busy_until.take());
    station.busy_until.replace(due);
    server.after(due - now, Phase::TaskWaits, move |server| {
        server.fire(signal, || {
            let data = server.parse_json(&json).unwrap_or_default();
            let message = server.record([("Data", data), ("Sent", Value::Number(sent))]);
            vec![message.unwrap_or_default()]
        });
    });
}

fn subscribe(call: Call, _: InstanceId) -> Outcome {
    let (engine, topic, callback) = (call.engine, topic(call)?, call.handler(2)?);
    let (station, now) = (engine.state::<Station>(), engine.clock.elapsed());
    if !station.subscribed.borrow_mut().admit(1, 240, now) {
        return Err("MessagingService:SubscribeAsync(): Rate limit exceeded".into());
    }
    let request = Request::read("MessagingService", "SubscribeAsync").about(&topic, "");
    let run = engine.current_run();
    call.ask(request, move |engine| {
        let mut subscriptions = station.subscriptions.borrow_mut();
        subscriptions.retain(|it| engine.signals.is_connected(*it));
        if subscriptions.len() >= 20 + 8 * engine.players().len() {
            return Err("MessagingService:SubscribeAsync(): Too many subscriptions".into());
        }
        let mut topics = station.topics.borrow_mut();
        let signal = topics
            .entry(topic)
            .or_insert_with_key(|it| engine.new_signal(it, None));
        let connection =
            (engine.signals).connect(*signal, engine.owner(), Handler::Always(callback, run));
        engine.end_with_run(run, connection);
        subscriptions.push(connection);
        Ok(vec![engine.connection_value(connection)?])
    })
}
