//! The services that a game calls on. Each is one file here, and one line in [`BEHAVIOURS`].

mod arguments;
mod data_stores;
mod http;
mod memory_stores;
mod messaging;
mod objects;
mod pages;

pub use http::{HttpRequest, HttpResponse, guid};

use super::Behaviour;

pub(super) const BEHAVIOURS: &[&[Behaviour]] = &[
    data_stores::BEHAVIOURS,
    http::BEHAVIOURS,
    memory_stores::BEHAVIOURS,
    messaging::BEHAVIOURS,
    pages::BEHAVIOURS,
];
