//! RemoteEvent and UnreliableRemoteEvent.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    rc::Rc,
};

use rustc_hash::FxHashMap;

use super::Behaviour;
use crate::{
    Call, Engine, Event, Flow, InstanceId, Outcome, Parcel, Raise, Side, instance::Key,
    network::Audience, signal::SignalId,
};

/// The calls that one reliable remote keeps while nothing listens.
const BACKLOG: usize = 256;

/// In encoded bytes.
const UNRELIABLE_SIZE: usize = 1000;

pub const BEHAVIOURS: &[Behaviour] = &[remote("RemoteEvent"), remote("UnreliableRemoteEvent")];

const fn remote(class: &'static str) -> Behaviour {
    Behaviour {
        methods: &[
            ("FireAllClients", |call, id| {
                only_from(call, Side::Server, "FireAllClients")?;
                fire_clients(call, id, Audience::Everyone)
            }),
            ("FireClient", |call, id| {
                only_from(call, Side::Server, "FireClient")?;
                let player = player_argument(call, "FireClient")?;
                fire_clients(call.after_self(), id, Audience::Only(player))
            }),
            ("FireServer", fire_server),
        ],
        events: &["OnClientEvent", "OnServerEvent"],
        ..Behaviour::of(class)
    }
}

/// A call that has arrived, with the Player who made it, if a client did.
type Arrival = (Option<InstanceId>, Rc<Parcel>);

#[derive(Default)]
struct Backlog {
    calls: RefCell<VecDeque<Arrival>>,
    has_overflowed: Cell<bool>,
}

#[derive(Default)]
struct Backlogs(RefCell<FxHashMap<u32, Rc<Backlog>>>);

fn side_name(side: Side) -> &'static str {
    match side {
        Side::Server => "server",
        Side::Client => "client",
    }
}

fn only_from(call: Call, side: Side, method: &str) -> Result<(), Raise> {
    call.only_on(
        side,
        &format!("{method} can only be called from the {}", side_name(side)),
    )
}

pub fn player_argument(call: Call, method: &str) -> Result<InstanceId, Raise> {
    let player = (call.as_instance(1)).filter(|it| call.engine.class_of(*it).name == "Player");
    player.ok_or_else(|| format!("{method}: player argument must be a Player object").into())
}

fn is_reliable(engine: &Engine, id: InstanceId) -> bool {
    engine.class_of(id).name == "RemoteEvent"
}

/// Nothing if it is too large to be sent.
fn payload(call: Call, id: InstanceId) -> Result<Option<Rc<Parcel>>, Raise> {
    let (engine, parcel) = (call.engine, call.engine.pack(&call.values_from(1)?)?);
    if !is_reliable(engine, id) && parcel.size() > UNRELIABLE_SIZE {
        engine.report(Event::Warning(format!(
            "{}{} dropped an event of {} bytes, as its limit is {UNRELIABLE_SIZE}",
            call.position(),
            engine.full_name(id),
            parcel.size(),
        )));
        return Ok(None);
    }
    Ok(Some(Rc::new(parcel)))
}

fn fire_clients(call: Call, id: InstanceId, audience: Audience) -> Outcome {
    let Some(parcel) = payload(call, id)? else {
        return Ok(Flow::Return);
    };
    let message = move |client: &Engine| {
        if let Some(remote) = client.received(id) {
            receive(client, remote, "OnClientEvent", (None, parcel.clone()));
        }
    };
    match is_reliable(call.engine, id) {
        true => call.engine.tell(audience, message),
        false => call.engine.tell_unreliably(audience, Box::new(message)),
    }
    Ok(Flow::Return)
}

fn fire_server(call: Call, id: InstanceId) -> Outcome {
    let engine = call.engine;
    only_from(call, Side::Client, "FireServer")?;
    engine.joined("FireServer")?;
    if let Some((parcel, remote)) = payload(call, id)?.zip(engine.original(id)) {
        let message = move |server: &Engine, player| {
            receive(server, remote, "OnServerEvent", (Some(player), parcel));
        };
        engine.send_event_up(is_reliable(engine, id), Box::new(message));
    }
    Ok(Flow::Return)
}

fn receive(engine: &Engine, remote: InstanceId, event: &'static str, arrival: Arrival) {
    let signal = engine.signal_of(remote, Key::Event(event), || None);
    release(engine, signal);
    if engine.signals.is_heard(signal) {
        return fire(engine, signal, &arrival);
    }
    if !is_reliable(engine, remote) {
        return;
    }
    let backlogs = engine.state::<Backlogs>();
    let backlog = backlogs.0.borrow_mut().entry(signal.0).or_default().clone();
    if backlog.calls.borrow().len() < BACKLOG {
        backlog.calls.borrow_mut().push_back(arrival);
    } else if !backlog.has_overflowed.replace(true) {
        engine.report(Event::Warning(format!(
            "Remote event invocation discarded for {}; did you forget to implement {event}?",
            engine.full_name(remote)
        )));
    }
}

fn fire(engine: &Engine, signal: SignalId, (sender, parcel): &Arrival) {
    engine.fire(signal, || {
        let sender = sender.map(|it| engine.instance_value(it));
        sender.into_iter().chain(engine.unpack(parcel)).collect()
    });
}

/// One at a time, as a listener may want only one.
fn release(engine: &Engine, signal: SignalId) {
    let Some(backlog) = backlog_of(engine, signal) else {
        return;
    };
    let next = || backlog.calls.borrow_mut().pop_front();
    while engine.signals.is_heard(signal)
        && let Some(arrival) = next()
    {
        engine.resumption_point(|| fire(engine, signal, &arrival));
    }
}

fn backlog_of(engine: &Engine, signal: SignalId) -> Option<Rc<Backlog>> {
    let backlogs = engine.state::<Backlogs>();
    backlogs.0.borrow().get(&signal.0).cloned()
}

/// For a script that is about to connect to any signal, or wait for it.
pub fn before_listening(engine: &Engine, signal: SignalId) -> Result<(), Raise> {
    let name = engine.signals.name(signal);
    let side = match &*name {
        "OnServerEvent" => Side::Server,
        "OnClientEvent" => Side::Client,
        _ => return Ok(()),
    };
    if engine.side != side {
        return Err(format!("{name} can only be used on the {}", side_name(side)).into());
    }
    if backlog_of(engine, signal).is_some() {
        engine.soon(move |engine| release(engine, signal));
    }
    Ok(())
}
