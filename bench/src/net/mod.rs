//! Compiling a schema with Blink and with Conductor, and running both sides' modules.

pub mod compilers;
#[path = "../../../crates/net/tests/codec/random/mod.rs"]
pub mod random;
pub mod vm;
