//! A player whom a spec has added.

use std::rc::Rc;

use conductor_engine::{Call, Client, Departure, InstanceId, Outcome, Raise, Server};
use mlua::{Table, Value};

use super::{
    Method, after, errand::Destination, handle, input::INPUT, instance_at, purchases::PURCHASES,
    screen::SCREEN, until, visitor,
};
use crate::driver::Driver;

pub struct Guest {
    pub client: Rc<Client>,
    pub destination: Destination,
}

const CLIENT: &[Method<Guest>] = &[
    ("kickMessage", |_, it, call| match it.client.departure() {
        Some(Departure::Kicked(message)) => call.give(message.as_str()),
        _ => call.give(Value::Nil),
    }),
    ("leave", |_, it, call| {
        let client = it.client.clone();
        client.leave();
        until(call, move || client.departure().is_some(), 1, Vec::new())
    }),
    ("run", |driver, it, call| match it.client.departure() {
        Some(_) => Err(call.raise("that player has left, so their client no longer runs")),
        None => it.destination.run(driver, call),
    }),
    ("streamIn", |_, it, call| it.stream(call, Client::stream_in)),
    ("streamOut", |_, it, call| {
        it.stream(call, Client::stream_out)
    }),
];

pub fn join(driver: &Rc<Driver>, server: &Server, call: Call) -> Outcome {
    let number = driver.joins.replace(driver.joins.get() + 1) + 1;
    let client =
        server
            .join(visitor::read(call, number)?)
            .map_err(|error| match Raise::from(error) {
                Raise::Text(cause) => call.raise(cause),
                other => other,
            })?;
    let (table, latency) = (guest(driver, server, &client)?, client.latency());
    let has_arrived = move || client.is_loaded() || client.departure().is_some();
    until(call, has_arrived, latency, vec![Value::Table(table)])
}

/// The handle for a player who has joined.
pub fn guest(driver: &Rc<Driver>, server: &Server, client: &Rc<Client>) -> mlua::Result<Table> {
    let (name, user_id) = (client.visitor().name.clone(), client.visitor().user_id);
    let is_connected = Rc::ptr_eq(server.engine(), &driver.engine);
    let (engine, latency) = (client.engine(), client.latency());
    let guest = Guest {
        destination: Destination::new(driver, name.clone(), engine, latency, is_connected),
        client: client.clone(),
    };
    let table = handle(driver, guest, &[CLIENT, INPUT, PURCHASES, SCREEN].concat())?;
    table.set("name", name)?;
    table.set("userId", user_id as f64)?;
    if is_connected {
        table.set("player", driver.engine.instance_value(client.player()))?;
    }
    Ok(table)
}

impl Guest {
    /// Ends the call once each end has what the other sent for it at once.
    pub fn answered(&self, call: Call) -> Outcome {
        after(call, self.client.latency() + 2, Vec::new())
    }

    fn stream(&self, call: Call, way: fn(&Client, InstanceId) -> Result<(), String>) -> Outcome {
        if !self.destination.is_connected {
            return Err(call.raise("only a player on the spec's own server can be streamed to"));
        }
        way(&self.client, instance_at(call, 1)?).map_err(|cause| call.raise(cause))?;
        self.answered(call)
    }
}
