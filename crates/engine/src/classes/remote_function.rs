//! RemoteFunction.

use std::{cell::RefCell, rc::Rc};

use super::{Behaviour, bindables::run_callback, remote_event::player_argument};
use crate::{Call, Engine, Flow, InstanceId, Outcome, Parcel, Pending, Raise, Side};

pub const BEHAVIOURS: &[Behaviour] = &[Behaviour {
    methods: &[
        ("InvokeClient", invoke_client),
        ("InvokeServer", invoke_server),
    ],
    ..Behaviour::of("RemoteFunction")
}];

/// What a callback returned, or the text of its error.
type Answer = Result<Parcel, String>;

/// The server's calls of `InvokeClient`, each with the Player whom it asked.
#[derive(Default)]
struct Unanswered(RefCell<Vec<(InstanceId, Pending)>>);

/// Roblox raises no error for a call from the wrong side, or on a remote that only one side has.
fn hang(call: Call) -> Outcome {
    call.wait_for(&Pending::default())
}

fn invoke_server(call: Call, id: InstanceId) -> Outcome {
    let engine = call.engine;
    let Some(remote) = engine.original(id).filter(|_| engine.side == Side::Client) else {
        return hang(call);
    };
    engine.joined("InvokeServer")?;
    let (parcel, pending) = (engine.pack(&call.values_from(1)?)?, Pending::default());
    let outcome = call.wait_for(&pending)?;
    engine.tell_server(move |server, player| {
        let mut arguments = server.unpack(&parcel);
        arguments.insert(0, server.instance_value(player));
        answer(
            server,
            remote,
            "OnServerInvoke",
            arguments,
            move |server, it| {
                server.tell_client(player, move |client| settle(client, &pending, &it));
            },
        );
    });
    Ok(outcome)
}

fn invoke_client(call: Call, id: InstanceId) -> Outcome {
    let engine = call.engine;
    if engine.side == Side::Client {
        return hang(call);
    }
    let player = player_argument(call, "InvokeClient")?;
    let (parcel, pending) = (engine.pack(&call.values_from(2)?)?, Pending::default());
    if engine.seat_of(player).is_none() {
        return Err(disconnected(engine, player));
    }
    call.wait_for(&pending)?;
    let unanswered = engine.state::<Unanswered>();
    unanswered.0.borrow_mut().retain(|it| !it.1.is_settled());
    unanswered.0.borrow_mut().push((player, pending.clone()));
    engine.tell_client(player, move |client| {
        let (pending, arguments) = (pending.clone(), client.unpack(&parcel));
        let Some(remote) = client.received(id) else {
            return;
        };
        answer(client, remote, "OnClientInvoke", arguments, |client, it| {
            client.tell_server(move |server, _| settle(server, &pending, &it));
        });
    });
    Ok(Flow::Yield)
}

fn answer(
    engine: &Engine,
    remote: InstanceId,
    callback: &'static str,
    arguments: Vec<mlua::Value>,
    send: impl FnOnce(&Engine, Rc<Answer>) + 'static,
) {
    run_callback(engine, remote, callback, arguments, |engine, reply| {
        let packed = reply.and_then(|values| engine.pack(&values));
        let answer = packed.map_err(|error| match error {
            Raise::Text(text) => text,
            Raise::Value(value) => engine.error_text(&value),
        });
        send(engine, Rc::new(answer));
    });
}

fn settle(engine: &Engine, pending: &Pending, answer: &Answer) {
    let reply = answer.as_ref().map(|parcel| engine.unpack(parcel));
    pending.settle(engine, reply.map_err(|text| text.as_str().into()));
}

fn disconnected(engine: &Engine, player: InstanceId) -> Raise {
    let name = engine.full_name(player);
    format!("Player {name} disconnected during remote call").into()
}

/// Fails the calls that wait for a player who is leaving.
pub fn hang_up(engine: &Engine, player: InstanceId) {
    let unanswered = engine.state::<Unanswered>();
    let theirs: Vec<_> = (unanswered
        .0
        .borrow_mut()
        .extract_if(.., |it| it.0 == player))
    .collect();
    for (_, pending) in theirs {
        pending.settle(engine, Err(disconnected(engine, player)));
    }
}
