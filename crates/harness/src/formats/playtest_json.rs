//! `conductor run --format json`: one object.

use conductor_diagnostic::{Diagnostic, Severity, json::diagnostic};
use serde_json::json;

use crate::playtest::{OutputLine, PlaytestReport};

pub fn render(report: &PlaytestReport, findings: &[Diagnostic], output: &[OutputLine]) -> String {
    let object = json!({
        "ok": findings.iter().all(|it| it.severity != Severity::Error),
        "output": output,
        "diagnostics": Vec::from_iter(findings.iter().map(diagnostic)),
        "boot": report.boots,
        "silentEvents": report.silent_events,
        "waiting": report.waiting,
    });
    format!("{object}\n")
}
