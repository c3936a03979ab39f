//! The `option` lines that shape the generated code.

use super::Budget;

#[derive(Debug, Clone)]
pub struct Options {
    pub casing: Casing,
    pub write_validations: bool,
    pub sync_validation: bool,
    pub manual_replication: bool,
    /// Each type says this of itself, except for `unknown`.
    pub non_finite_floats: bool,
    pub binary_strings: bool,
    /// Any text; empty if there is none.
    pub remote_scope: String,
    /// Luau expressions to pass to `require`.
    pub future_library: Option<String>,
    pub promise_library: Option<String>,
    /// For each player, over all events and functions.
    pub budget: Budget,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            casing: Casing::Pascal,
            write_validations: true,
            sync_validation: true,
            manual_replication: false,
            non_finite_floats: false,
            binary_strings: false,
            remote_scope: String::new(),
            future_library: None,
            promise_library: None,
            budget: Budget::default(),
        }
    }
}

/// How methods are spelled. Names from the schema keep their own spelling.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Casing {
    Pascal,
    Camel,
    Snake,
}
