//! A server, the clients that join it, and how each of them ends.

mod client;
mod closing;
mod roster;
mod server;
mod visitor;

pub use client::Client;
pub use closing::Closing;
pub use roster::{Departure, Seat};
pub use server::Server;
pub use visitor::{Device, Membership, Visitor};
