//! What the subcommands print of their results.

pub mod run;
pub mod ship;
pub mod simulation;
pub mod specs;
pub mod stories;
