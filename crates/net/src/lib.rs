//! The network compiler: a Blink schema becomes one resolved model, and from that the Luau module
//! and the TypeScript declarations of each side.

pub mod api;
pub mod model;
