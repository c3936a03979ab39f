//! Type checking over the instance tree, by Luau's own analyzer.
//!
//! The C++ in `shim/` parses and checks one module at a time. This side resolves requires, cuts
//! cycles and decides the order, so that a module's result depends only on what it requires.

mod check;
mod cycles;
mod definitions;
mod lines;
mod modules;
mod paths;
mod problems;
mod shim;
mod syntax;

use std::ops::Range;
use std::time::Duration;

use conductor_project::NodeId;
use serde::{Deserialize, Serialize};

pub use check::check;
pub use definitions::DefinitionsError;
pub use shim::name_file_on_crash;
pub use syntax::{SyntaxCause, SyntaxError, syntax_error};

/// The Luau release whose parser and analyzer are used.
pub const LUAU_VERSION: &str = conductor_luau_analysis::VERSION;

/// Which of Luau's two type checkers to run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Solver {
    #[default]
    Old,
    New,
}

#[derive(Debug, Clone, Copy)]
pub struct Options<'a> {
    pub solver: Solver,
    /// Replaces our Roblox definitions.
    pub definitions: Option<&'a str>,
    /// Loaded after the Roblox definitions, for a game's own globals.
    pub extra_definitions: &'a [&'a str],
    /// For each module.
    pub time_limit: Duration,
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self {
            solver: Solver::default(),
            definitions: None,
            extra_definitions: &[],
            time_limit: Duration::from_secs(20),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    /// The name of Luau's error, such as `TypeMismatch`, or [`Self::TIMEOUT`] or [`Self::CRASH`].
    pub kind: String,
    /// Bytes in the file's text.
    pub span: Range<usize>,
    pub message: String,
}

impl Problem {
    pub const TIMEOUT: &str = "Timeout";
    pub const CRASH: &str = "Crash";

    /// Whether the module could not be checked. It is then `any` to those that require it, so
    /// their results may differ on a run where it can be.
    pub fn is_failure(&self) -> bool {
        self.kind == Self::TIMEOUT || self.kind == Self::CRASH
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checked {
    pub node: NodeId,
    /// In the order of the text.
    pub problems: Vec<Problem>,
    /// The modules that it requires, sorted. Its result depends on these, on what they depend on,
    /// on its settings and on the names and classes in the tree.
    pub requires: Vec<NodeId>,
}
