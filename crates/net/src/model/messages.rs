//! Events and functions.

use super::{Name, TypeId};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    Server,
    Client,
}

#[derive(Debug)]
pub struct Event {
    pub name: Name,
    pub from: Side,
    pub reliable: bool,
    /// After `Poll` and `option UsePolling`.
    pub call: Call,
    /// One type for each argument.
    pub data: Vec<TypeId>,
    /// Only ever set on an event from the client.
    pub budget: Budget,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Call {
    SingleSync,
    SingleAsync,
    ManySync,
    ManyAsync,
    Polling,
}

/// A call from a client that the server answers.
#[derive(Debug)]
pub struct Function {
    pub name: Name,
    pub yields: Yield,
    pub data: Vec<TypeId>,
    pub returns: Vec<TypeId>,
    pub budget: Budget,
    /// In seconds: its `Timeout`, or else `option Timeout`, or else the default.
    pub timeout: f64,
}

/// With `Future` or `Promise`, the option that names the library is set.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Yield {
    Coroutine,
    Future,
    Promise,
}

/// What one player may send. A limit is at least 1, and `None` where the schema sets none.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Budget {
    pub events_per_second: Option<u32>,
    pub bytes_per_second: Option<u32>,
}
