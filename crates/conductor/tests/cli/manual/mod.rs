//! The manual: its generated pages are current, its links lead somewhere, and its examples work.

mod commands;
mod examples;
mod guides;
mod links;
mod luau_api;
mod page;
mod rules;
mod settings;

pub use page::Page;
