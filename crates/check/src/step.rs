//! The steps of a check, and whether each runs.

use std::{str::FromStr, time::Duration};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Project,
    Format,
    Lint,
    Network,
    Types,
    Rules,
    Index,
    Specs,
    Boot,
}

impl Step {
    pub const ALL: [Self; 9] = [
        Self::Project,
        Self::Format,
        Self::Lint,
        Self::Network,
        Self::Types,
        Self::Rules,
        Self::Index,
        Self::Specs,
        Self::Boot,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Project => "project",
            Self::Format => "format",
            Self::Lint => "lint",
            Self::Network => "network",
            Self::Types => "types",
            Self::Rules => "rules",
            Self::Index => "index",
            Self::Specs => "specs",
            Self::Boot => "boot",
        }
    }
}

impl FromStr for Step {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let optional = &Self::ALL[1..];
        let found = optional.iter().copied().find(|step| step.name() == name);
        found.ok_or_else(|| {
            let names: Vec<_> = optional.iter().map(|step| step.name()).collect();
            format!("the steps that can be left out are {}", names.join(", "))
        })
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Outcome {
    Ran(Duration),
    /// Its settings are bad, which a finding says.
    Broken,
    Skipped(String),
    Off(String),
}

/// By [`Step`].
#[derive(Debug, Clone)]
pub(crate) struct Outcomes([Outcome; Step::ALL.len()]);

impl Outcomes {
    pub fn new() -> Self {
        Self(Step::ALL.map(|_| Outcome::Ran(Duration::ZERO)))
    }

    pub fn get(&self, step: Step) -> &Outcome {
        &self.0[step as usize]
    }

    pub fn runs(&self, step: Step) -> bool {
        matches!(self.get(step), Outcome::Ran(_))
    }

    /// Keeps a step from running. The first reason stands.
    pub fn stop(&mut self, step: Step, outcome: Outcome) {
        if self.runs(step) {
            self.0[step as usize] = outcome;
        }
    }

    pub fn took(&mut self, step: Step, time: Duration) {
        if let Outcome::Ran(total) = &mut self.0[step as usize] {
            *total += time;
        }
    }
}
