//! The spec's own server, and those that it starts.

use std::rc::Rc;

use conductor_engine::{Call, Closing, InstanceId, Outcome, Raise, Server, Side};
use mlua::Value;

use super::{Method, after, client, errand::Destination, faults, handle, instance_at, until};
use crate::driver::Driver;

struct Other {
    server: Rc<Server>,
    destination: Destination,
}

const SERVER: &[Method<Other>] = &[
    ("fault", |driver, it, call| {
        faults::begin(driver, Some(it.server.engine()), call)
    }),
    ("join", |driver, it, call| {
        client::join(driver, &it.server, call)
    }),
    ("run", |driver, it, call| match it.server.is_closed() {
        true => Err(call.raise("that server has shut down")),
        false => it.destination.run(driver, call),
    }),
    ("shutDown", |_, it, call| {
        let server = it.server.clone();
        server.shut_down(Closing::default());
        until(call, move || server.is_closed(), 1, Vec::new())
    }),
];

pub fn own(driver: &Driver, call: Call) -> Result<Rc<Server>, Raise> {
    match driver.side {
        Side::Server => Ok(driver.world.host(&driver.engine)),
        Side::Client => Err(call.raise(
            "this spec runs as a client, so it has no server of its own; use world.startServer()",
        )),
    }
}

pub fn start_own(driver: &Driver, call: Call) -> Outcome {
    own(driver, call)?.start_scripts();
    after(call, 1, Vec::new())
}

type Touch = fn(&Server, InstanceId, InstanceId) -> Result<(), String>;

pub fn touch(driver: &Driver, call: Call, way: Touch) -> Outcome {
    let (server, a, b) = (
        own(driver, call)?,
        instance_at(call, 1)?,
        instance_at(call, 2)?,
    );
    way(&server, a, b).map_err(|cause| call.raise(cause))?;
    let slowest = server.clients().iter().map(|it| it.latency()).max();
    after(call, 1 + slowest.unwrap_or(0), Vec::new())
}

pub fn start(driver: &Rc<Driver>, call: Call) -> Outcome {
    let server = driver.world.start_server(&driver.place)?;
    let guests = driver.guests.borrow().clone();
    let others = guests
        .iter()
        .filter(|(label, _)| label.starts_with("server "));
    let label = format!("server {}", others.count() + 2);
    let destination = Destination::new(driver, label, server.engine(), 1, false);
    let table = handle(
        driver,
        Other {
            server,
            destination,
        },
        SERVER,
    )?;
    after(call, 2, vec![Value::Table(table)])
}
