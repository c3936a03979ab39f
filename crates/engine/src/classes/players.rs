//! Players, on a server that no one has joined.

use super::{Behaviour, Link};
use crate::{Engine, Raise, Side, instance::Stored};

pub const BEHAVIOURS: &[Behaviour] = &[Behaviour {
    methods: &[("GetPlayers", |call, _| call.give(call.engine.players()))],
    links: &[Link::computed("LocalPlayer", |engine, _| {
        match engine.local_player() {
            None => on_server(engine, "Players.LocalPlayer on a client").map(|()| Stored::Nil),
            some => Ok(some.into()),
        }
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
