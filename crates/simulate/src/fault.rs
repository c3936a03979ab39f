//! The ways in which Roblox's backend may fail a call, each of which its documentation names.

use conductor_engine::{Fate, Request};

const REJECTED: &str =
    "502: API Services rejected request with error. HTTP 500 (Internal Server Error)";
const THROTTLED: &str = "KeyThrottled: The request rate exceeds the allowed maximum for the key.";

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Calls {
    /// Of a data store. `UpdateAsync` makes both a read and a write.
    Reads,
    Writes,
    All,
    /// The recording of a receipt handler's `PurchaseGranted`.
    Confirmations,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Effect {
    Fail,
    Throttle,
    LoseReply,
    /// The seconds that each call takes. An infinity is a hang.
    Slow(f64),
}

/// It ends when it has hit `count` requests, or after `seconds`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Fault {
    pub calls: Calls,
    pub effect: Effect,
    /// Without one, it is on all.
    pub server: Option<usize>,
    /// How many requests it lets through first.
    pub spared: u32,
    pub count: u32,
    pub seconds: f64,
}

impl Fault {
    /// It lasts until it is healed.
    pub fn new(calls: Calls, effect: Effect) -> Self {
        Self {
            calls,
            effect,
            server: None,
            spared: 0,
            count: u32::MAX,
            seconds: f64::INFINITY,
        }
    }

    pub fn times(self, count: u32) -> Self {
        Self { count, ..self }
    }

    pub fn lasting(self, seconds: f64) -> Self {
        Self { seconds, ..self }
    }

    pub fn on(self, server: usize) -> Self {
        let server = Some(server);
        Self { server, ..self }
    }

    /// Milder forms of it, the mildest first.
    pub fn milder(self) -> Vec<Self> {
        let counts = [1, 2, 3, 5].into_iter().filter(|it| *it < self.count);
        let mut all: Vec<_> = counts.map(|count| self.times(count)).collect();
        if let Effect::Slow(seconds) = self.effect {
            let shorter = [0.5, 1.0, 2.0, 4.0].into_iter().filter(|it| *it < seconds);
            let slow = |it| Self {
                effect: Effect::Slow(it),
                ..self
            };
            all.extend(shorter.map(slow));
        }
        all
    }

    fn covers(&self, server: Option<usize>, request: &Request) -> bool {
        let is_store = request.store.is_some();
        // An update waits as a whole. A wait between its read and its write would let two servers
        // keep each other from ever finishing, which Roblox does not describe.
        let is_slow_update =
            matches!(self.effect, Effect::Slow(_)) && request.method == "UpdateAsync";
        (self.server.is_none() || self.server == server)
            && (request.is_write || self.effect != Effect::LoseReply)
            && match self.calls {
                _ if is_slow_update => is_store && !request.is_write,
                Calls::Reads => is_store && !request.is_write,
                Calls::Writes => is_store && request.is_write,
                Calls::All => is_store,
                Calls::Confirmations => is_receipt(request) && request.is_write,
            }
    }

    /// The request's fate, if this fault hits it.
    pub fn strike(&mut self, server: Option<usize>, request: &Request) -> Option<Fate> {
        if self.count == 0 || !self.covers(server, request) {
            return None;
        }
        if self.spared > 0 {
            self.spared -= 1;
            return None;
        }
        self.count -= 1;
        Some(match self.effect {
            Effect::Fail => Fate::Refused(REJECTED.to_owned()),
            Effect::Throttle => Fate::Refused(THROTTLED.to_owned()),
            Effect::LoseReply => Fate::ReplyLost(REJECTED.to_owned()),
            Effect::Slow(seconds) => Fate::Delayed(seconds),
        })
    }
}

/// A receipt on its way to a server, or for a write its confirmation.
pub fn is_receipt(request: &Request) -> bool {
    request.method == "ProcessReceipt"
}
