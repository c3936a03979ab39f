//! Signals, and the order and time at which their handlers run.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    rc::Rc,
};

use mlua::{Function, Value};

use crate::{
    Engine, Event, Owner, SignalMode,
    startup::Run,
    threads::Parked,
    vm::{Pinned, Tag},
};

/// How often a signal may be fired from inside its own handlers, in immediate mode.
const REENTRANCY: u32 = 6;

/// The signals that [`SignalMode::AncestryDeferred`] defers.
const ANCESTRY: [&str; 6] = [
    "AncestryChanged",
    "ChildAdded",
    "ChildRemoved",
    "DescendantAdded",
    "DescendantRemoving",
    "Destroying",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SignalId(pub(crate) u32);

#[derive(Debug, Clone, Copy)]
pub(crate) struct ConnectionId(pub SignalId, pub u32);

pub(crate) enum Handler {
    Always(Function, Run),
    Once(Function, Run),
    Wait(Parked),
}

struct Signal {
    name: Rc<str>,
    /// The member to blame when a script waits for it, if the engine never fires it.
    unsimulated: Option<String>,
    pinned: Pinned,
    /// By age.
    connected: BTreeMap<u32, (Owner, Rc<Handler>)>,
    /// Connections that have ended, but whose calls are still to run unless they are disconnected.
    ended: Vec<u32>,
    made: u32,
    depth: u32,
}

#[derive(Default)]
pub(crate) struct Signals {
    all: RefCell<Vec<Signal>>,
    connections: Cell<usize>,
}

impl Signals {
    fn with<R>(&self, id: SignalId, work: impl FnOnce(&mut Signal) -> R) -> R {
        let signal = &mut self.all.borrow_mut()[id.0 as usize];
        let before = signal.connected.len();
        let result = work(signal);
        (self.connections).set(self.connections.get() + signal.connected.len() - before);
        result
    }

    pub fn connection_count(&self) -> usize {
        self.connections.get()
    }

    pub fn name(&self, id: SignalId) -> Rc<str> {
        self.with(id, |signal| signal.name.clone())
    }

    pub fn unsimulated(&self, id: SignalId) -> Option<String> {
        self.with(id, |signal| signal.unsimulated.clone())
    }

    pub fn ids(&self) -> impl Iterator<Item = SignalId> + use<> {
        (0..self.all.borrow().len() as u32).map(SignalId)
    }

    /// Oldest first.
    pub fn handlers(&self, id: SignalId) -> Vec<(ConnectionId, Rc<Handler>)> {
        self.with(id, |signal| {
            let connected = signal.connected.iter();
            (connected.map(|(key, it)| (ConnectionId(id, *key), it.1.clone()))).collect()
        })
    }

    pub fn is_heard(&self, id: SignalId) -> bool {
        !self.all.borrow()[id.0 as usize].connected.is_empty()
    }

    pub fn connect(&self, id: SignalId, owner: Owner, handler: Handler) -> ConnectionId {
        self.with(id, |signal| {
            signal.made = signal.made.wrapping_add(1);
            signal
                .connected
                .insert(signal.made, (owner, Rc::new(handler)));
            ConnectionId(id, signal.made)
        })
    }

    pub fn is_connected(&self, ConnectionId(id, key): ConnectionId) -> bool {
        self.with(id, |signal| signal.connected.contains_key(&key))
    }

    /// Also drops the calls that are queued for it.
    pub fn disconnect(&self, ConnectionId(id, key): ConnectionId) {
        self.with(id, |signal| {
            if signal.connected.remove(&key).is_none()
                && let Ok(at) = signal.ended.binary_search(&key)
            {
                signal.ended.remove(at);
            }
        });
    }

    /// Ends every connection, as `Destroy` does: the calls that are queued still run.
    pub fn end_all(&self, id: SignalId) {
        self.with(id, |signal| {
            signal
                .ended
                .extend(std::mem::take(&mut signal.connected).keys());
            signal.ended.sort_unstable();
        });
    }

    /// Whether a call may run now. One to a handler that runs only once ends its connection.
    fn admit(&self, connection: ConnectionId, handler: &Handler) -> bool {
        let ConnectionId(id, key) = connection;
        let is_due = self.with(id, |signal| {
            signal.connected.contains_key(&key) || signal.ended.binary_search(&key).is_ok()
        });
        if !matches!(handler, Handler::Always(..)) {
            self.disconnect(connection);
        }
        is_due
    }
}

impl Engine {
    pub(crate) fn new_signal(&self, name: &str, unsimulated: Option<String>) -> SignalId {
        let id = SignalId(self.signals.all.borrow().len() as u32);
        let signal = Signal {
            name: name.into(),
            unsimulated,
            pinned: self.vm.pin(Tag::Signal, id.0.into()),
            connected: BTreeMap::new(),
            ended: Vec::new(),
            made: 0,
            depth: 0,
        };
        self.signals.all.borrow_mut().push(signal);
        id
    }

    pub(crate) fn pinned_signal(&self, id: SignalId) -> Pinned {
        self.signals.with(id, |signal| signal.pinned)
    }

    /// Calls or queues each handler, newest first. `arguments` is asked once for each.
    pub(crate) fn fire(&self, id: SignalId, arguments: impl Fn() -> Vec<Value>) {
        let (name, depth, handlers) = self.signals.with(id, |signal| {
            let handlers = signal.connected.iter().rev();
            let handlers: Vec<_> = handlers.map(|(key, it)| (*key, it.clone())).collect();
            (signal.name.clone(), signal.depth, handlers)
        });
        let too_deep = || format!("Maximum event re-entrancy depth exceeded for {name}");
        let is_deferred = match self.signal_mode {
            SignalMode::Deferred => true,
            SignalMode::Immediate => false,
            SignalMode::AncestryDeferred => ANCESTRY.contains(&&*name),
        };
        if depth == REENTRANCY {
            return self.report(Event::Uncaught(self.error_here(too_deep())));
        }
        self.signals.with(id, |signal| signal.depth += 1);
        for (key, (connector, handler)) in handlers {
            // A handler runs on the account of whoever fired, unless that is the engine itself.
            let owner = Some(self.owner()).filter(|it| *it != Owner::default());
            let values = arguments();
            let call = move |engine: &Engine| {
                if engine.signals.admit(ConnectionId(id, key), &handler) {
                    engine.as_owner(owner.unwrap_or(connector), || {
                        engine.handle(&handler, values)
                    });
                }
            };
            match is_deferred {
                true => self.defer(too_deep, call),
                false => call(self),
            }
        }
        self.signals.with(id, |signal| signal.depth -= 1);
    }

    fn handle(&self, handler: &Handler, values: Vec<Value>) {
        match handler {
            Handler::Always(function, run) | Handler::Once(function, run) => {
                self.spawn_in(*run, function.clone(), &values);
            }
            Handler::Wait(parked) => parked.wake(self, &Ok(values)),
        }
    }
}
