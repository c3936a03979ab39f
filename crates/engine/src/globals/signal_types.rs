//! `RBXScriptSignal` and `RBXScriptConnection`, as scripts see them.

use std::{cell::RefCell, collections::HashSet};

use mlua::Value;

use crate::{
    Call, Engine, Event, Flow, NEVER_FIRES, Outcome, Raise,
    classes::remote_event,
    instance::dot_call,
    signal::{ConnectionId, Handler, SignalId},
    startup::Run,
    vm::Tag,
};

type Function = fn(Call) -> Outcome;

const SIGNAL: [(&str, Function); 4] = [
    ("Connect", |call| connect(call, "Connect", Handler::Always)),
    ("Once", |call| connect(call, "Once", Handler::Once)),
    ("Wait", wait),
    ("ConnectParallel", |call| {
        Err(call.engine.not_simulated("RBXScriptSignal:ConnectParallel"))
    }),
];

pub fn install(engine: &Engine) -> mlua::Result<()> {
    let mut methods = Vec::new();
    for (name, method) in SIGNAL {
        methods.push((name, engine.function(name, method)?));
    }
    let index = engine.function("__index", move |call| {
        let key = call.text(2)?;
        match methods.iter().find(|(name, _)| is_spelling(&key, name)) {
            Some((_, method)) => call.give(method.clone()),
            None => Err(format!("{key} is not a valid member of RBXScriptSignal").into()),
        }
    })?;
    let text = engine.function("__tostring", |call| {
        let name = call.engine.signals.name(signal(call, "__tostring")?);
        call.give(format!("Signal {name}"))
    })?;
    let events = [("__index", index), ("__tostring", text)];
    engine.define_userdata(Tag::Signal, "RBXScriptSignal", events)?;

    let disconnect = engine.function("Disconnect", |call| {
        call.engine.signals.disconnect(connection(call)?);
        Ok(Flow::Return)
    })?;
    let index = engine.function("__index", move |call| match &*call.text(2)? {
        "Disconnect" | "disconnect" => call.give(disconnect.clone()),
        "Connected" | "connected" => call.give(call.engine.signals.is_connected(connection(call)?)),
        key => Err(format!("{key} is not a valid member of RBXScriptConnection").into()),
    })?;
    let text = engine.function("__tostring", |call| call.give("Connection"))?;
    let events = [("__index", index), ("__tostring", text)];
    engine.define_userdata(Tag::Connection, "RBXScriptConnection", events)
}

/// The first letter may be in either case.
fn is_spelling(key: &str, name: &str) -> bool {
    key.eq_ignore_ascii_case(name) && key.get(1..) == name.get(1..)
}

fn signal(call: Call, method: &str) -> Result<SignalId, Raise> {
    let payload = call.stack.payload(1, Tag::Signal);
    Ok(SignalId(payload.ok_or_else(|| dot_call(method))? as u32))
}

fn connection(call: Call) -> Result<ConnectionId, Raise> {
    let payload = call.stack.payload(1, Tag::Connection);
    let payload = payload.ok_or_else(|| dot_call("Disconnect"))?;
    Ok(ConnectionId(
        SignalId((payload >> 32) as u32),
        payload as u32,
    ))
}

fn connect(call: Call, method: &str, handler: fn(mlua::Function, Run) -> Handler) -> Outcome {
    let (engine, signal) = (call.engine, signal(call, method)?);
    let Value::Function(function) = call.value(2)? else {
        return Err("Attempt to connect failed: Passed value is not a function".into());
    };
    if let Some(member) = engine.signals.unsimulated(signal) {
        warn_of_silence(call, member);
    }
    remote_event::before_listening(engine, signal)?;
    let run = engine.current_run();
    let connection = (engine.signals).connect(signal, engine.owner(), handler(function, run));
    engine.end_with_run(run, connection);
    engine.note_connection(connection);
    call.stack
        .push_userdata(Tag::Connection, payload(connection));
    Ok(Flow::Return)
}

/// The members that have been warned of.
#[derive(Default)]
struct Silent(RefCell<HashSet<String>>);

/// Connecting is harmless, but a test that then fails may have waited for the handler.
fn warn_of_silence(call: Call, member: String) {
    if call
        .engine
        .state::<Silent>()
        .0
        .borrow_mut()
        .insert(member.clone())
    {
        let warning = format!("{}{member}{NEVER_FIRES}", call.position());
        call.engine.report(Event::Warning(warning));
    }
}

fn wait(call: Call) -> Outcome {
    let (engine, signal) = (call.engine, signal(call, "Wait")?);
    if let Some(member) = engine.signals.unsimulated(signal) {
        return Err(engine.not_simulated(&member));
    }
    remote_event::before_listening(engine, signal)?;
    let handler = Handler::Wait(call.park()?);
    engine.signals.connect(signal, engine.owner(), handler);
    Ok(Flow::Yield)
}

fn payload(ConnectionId(signal, key): ConnectionId) -> u64 {
    u64::from(signal.0) << 32 | u64::from(key)
}

impl Engine {
    /// For a connection that a service makes on a script's behalf.
    pub(crate) fn connection_value(&self, connection: ConnectionId) -> mlua::Result<Value> {
        (self.vm).pinned_value(self.vm.pin(Tag::Connection, payload(connection)))
    }
}
