//! One object, with a flat list of tests.

use serde_json::{Value, json};

use crate::{Results, Status};

/// `error` is why nothing could be run.
pub fn render(results: &Results, error: Option<&str>) -> String {
    let tests = results.tests().map(|(file, test)| {
        json!({
            "file": file.path,
            "line": test.line,
            "name": test.name(),
            "status": test.status,
            "ms": rounded(test.ms),
            "problems": test.problems,
            "output": test.output,
        })
    });
    let coverage = results.coverage.as_ref().map(|files| {
        let of = |file: &crate::FileCoverage| {
            json!({ "file": file.path, "lines": file.lines.len(), "covered": file.covered() })
        };
        files.iter().map(of).collect::<Value>()
    });
    let object = json!({
        "ok": results.is_ok(),
        "error": error,
        "project": results.project,
        "signals": results.signals.name(),
        "ms": rounded(results.ms),
        "passed": results.count(Status::Passed),
        "failed": results.count(Status::Failed),
        "not-simulated": results.count(Status::NotSimulated),
        "not-run": results.count(Status::NotRun),
        "skipped": results.count(Status::Skipped),
        "focused": results.focused().collect::<Vec<_>>(),
        "tests": tests.collect::<Value>(),
        "coverage": coverage,
    });
    format!("{object}\n")
}

fn rounded(ms: f64) -> f64 {
    (ms * 1000.0).round() / 1000.0
}
