//! One player's machine, as the world outside it sees it.

use std::{cell::Cell, rc::Rc};

use super::{Departure, Seat, Visitor};
use crate::{Engine, InstanceId, Phase, network::Batch};

/// Its methods only set work for the next frame, so a running script may call them.
pub struct Client {
    engine: Rc<Engine>,
    server: Rc<Engine>,
    seat: Rc<Seat>,
    is_leaving: Cell<bool>,
}

impl Client {
    pub(super) fn new(engine: Rc<Engine>, server: Rc<Engine>, seat: Rc<Seat>) -> Self {
        Self {
            is_leaving: Cell::new(false),
            engine,
            server,
            seat,
        }
    }

    pub fn engine(&self) -> &Rc<Engine> {
        &self.engine
    }

    pub fn seat(&self) -> &Rc<Seat> {
        &self.seat
    }

    pub fn visitor(&self) -> &Visitor {
        &self.seat.visitor
    }

    /// In frames, each way.
    pub fn latency(&self) -> u64 {
        self.seat.latency
    }

    /// The Player, among the server's instances.
    pub fn player(&self) -> InstanceId {
        self.seat.player
    }

    /// What `game:IsLoaded()` gives there. Its scripts have started by then.
    pub fn is_loaded(&self) -> bool {
        self.engine.is_loaded()
    }

    /// Why it is no longer on the server. Nothing runs on it after that.
    pub fn departure(&self) -> Option<Departure> {
        self.seat.departure()
    }

    pub fn leave(&self) {
        let player = self.player();
        self.is_leaving.set(true);
        (self.server).soon(move |server| server.remove_player(player, Departure::Left));
    }

    pub(super) fn stays(&self) -> bool {
        !self.is_leaving.get() && self.departure().is_none()
    }

    /// Takes an instance of the server's Workspace from this client, with all that is under it.
    pub fn stream_out(&self, id: InstanceId) -> Result<(), String> {
        self.stream(id, Engine::stream_out)
    }

    pub fn stream_in(&self, id: InstanceId) -> Result<(), String> {
        self.stream(id, Engine::stream_in)
    }

    fn stream(
        &self,
        id: InstanceId,
        way: fn(&Engine, InstanceId, InstanceId),
    ) -> Result<(), String> {
        let (workspace, player) = (self.server.service("Workspace"), self.player());
        if id == workspace || !self.server.store.borrow().contains(workspace, id) {
            let name = self.server.full_name(id);
            return Err(format!(
                "{name} cannot be streamed, as it is not in Workspace"
            ));
        }
        self.server.soon(move |server| way(server, player, id));
        Ok(())
    }

    pub(super) fn exchange(&self, batch: Option<&Rc<Batch>>) {
        let latency = self.seat.latency;
        if let Some(batch) = batch.filter(|it| it.has_any_for(&self.seat)) {
            let (batch, seat) = (batch.clone(), self.seat.clone());
            let receive = move |client: &Engine| batch.deliver(client, &seat);
            self.engine.after(latency, Phase::Network, receive);
        }
        for message in self.engine.take_uplink() {
            let seat = self.seat.clone();
            self.server.after(latency, Phase::Network, move |server| {
                if seat.departure().is_none() {
                    message(server, seat.player);
                }
            });
        }
    }
}
