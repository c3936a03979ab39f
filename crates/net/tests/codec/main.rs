//! The generated modules, run in the engine over its real remotes.

mod calls;
mod exports;
mod game;
mod listening;
mod malformed;
mod properties;
mod random;
mod sending;
mod sizes;
mod start_up;
mod width;
