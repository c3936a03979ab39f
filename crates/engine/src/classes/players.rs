//! Players, on a server that no one has joined.

use super::{Behaviour, Link};
use crate::{Engine, InstanceId, Raise, Side, instance::Stored};

pub const BEHAVIOURS: &[Behaviour] = &[Behaviour {
    methods: &[("GetPlayers", |call, _| {
        on_server(call.engine, "Players:GetPlayers on a client")?;
        call.give(Vec::<InstanceId>::new())
    })],
    links: &[Link::computed("LocalPlayer", |engine, _| {
        on_server(engine, "Players.LocalPlayer on a client").map(|()| Stored::Nil)
    })],
    ..Behaviour::of("Players")
}];

/// A client always has a player, so no answer there would be true.
fn on_server(engine: &Engine, what: &str) -> Result<(), Raise> {
    match engine.side {
        Side::Server => Ok(()),
        Side::Client => Err(engine.not_simulated(what)),
    }
}
