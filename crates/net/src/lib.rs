//! The network compiler: a Blink schema becomes one resolved model, and from that the Luau module
//! and the TypeScript declarations of each side.

pub mod api;
pub mod header;
pub mod layout;
pub mod limits;
pub mod luau;
pub mod model;
mod reading;
mod resolve;
mod source;
mod syntax;
mod typescript;

pub use reading::{ClassUse, Reading, read, read_text};
pub use resolve::Output;
pub use source::{Files, candidates};
pub use syntax::{LEXICAL, SYNTAX};

/// The rule for all that keeps a schema from compiling.
pub const INVALID_SCHEMA: &str = "invalid-schema";
/// The rule for a schema's warnings.
pub const SCHEMA_RISK: &str = "schema-risk";
