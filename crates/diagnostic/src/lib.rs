//! The finding that every check produces, the report that holds them, and its output formats.

mod finding;
pub mod github;
pub mod human;
pub mod json;
mod location;
mod nearest;
mod report;

pub use finding::{Diagnostic, Related, Severity};
pub use location::{Lines, Location, Position};
pub use nearest::nearest;
pub use report::{Report, Status, StepReport};

/// `1 file`, `2 files`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
