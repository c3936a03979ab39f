use serde::Serialize;

use crate::{Diagnostic, Severity};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Passed,
    Failed,
    /// It could not run, or a flag left it out.
    Skipped,
    /// The game has not configured it, or has turned it off.
    Off,
}

#[derive(Debug, Clone, Serialize)]
pub struct StepReport {
    pub name: &'static str,
    pub status: Status,
    pub ms: u64,
    /// Why the step is skipped or off.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

/// The outcome of one run.
#[derive(Debug, Clone, Default)]
pub struct Report {
    pub ok: bool,
    pub steps: Vec<StepReport>,
    /// The worst first.
    pub diagnostics: Vec<Diagnostic>,
    /// How many findings the baseline covers. They are not in `diagnostics`.
    pub baselined: usize,
    /// What else the run did or noticed, a sentence each.
    pub notes: Vec<String>,
}

impl Report {
    pub fn count(&self, severity: Severity) -> usize {
        let is_that_severe = |finding: &&Diagnostic| finding.severity == severity;
        self.diagnostics.iter().filter(is_that_severe).count()
    }
}
