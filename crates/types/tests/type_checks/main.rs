//! Checks small games through the crate's public API.

mod definitions;
mod failures;
mod packages;
mod place;
mod repeatability;
mod requires;
mod roblox;
mod settings;
mod syntax;
