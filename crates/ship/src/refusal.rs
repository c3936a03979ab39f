//! Why a build or a release did not go ahead.

use std::{
    fmt,
    panic::{AssertUnwindSafe, catch_unwind},
};

use conductor_diagnostic::counted;

/// Of a long list, this many are named.
const NAMED: usize = 8;

#[derive(Debug, Clone)]
pub struct Refusal {
    pub message: String,
    /// What to do about it.
    pub help: String,
}

impl Refusal {
    pub fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            help: help.into(),
        }
    }

    /// Says which file or place the message is about.
    pub fn about(mut self, subject: impl fmt::Display) -> Self {
        self.message = format!("{subject}: {}", self.message);
        self
    }
}

/// The first few items, and a count of the rest.
pub fn some_of(items: &[String], separator: &str) -> String {
    let (named, rest) = items.split_at(items.len().min(NAMED));
    let rest = (!rest.is_empty()).then(|| format!("and {}", counted(rest.len(), "other")));
    [named, rest.as_slice()].concat().join(separator)
}

/// Runs one of rbx-dom's readers or writers, which panic on some data.
pub fn caught<T, E: ToString>(work: impl FnOnce() -> Result<T, E>) -> Result<T, String> {
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(result) => result.map_err(|error| error.to_string()),
        Err(_) => Err("it holds data that rbx-dom cannot handle".to_owned()),
    }
}
