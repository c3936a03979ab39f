//! `--format json`: one object, for scripts and editors.

use serde::Serialize;

use crate::{Diagnostic, Report, Severity, StepReport};

#[derive(Serialize)]
struct JsonReport<'a> {
    ok: bool,
    steps: &'a [StepReport],
    diagnostics: Vec<JsonDiagnostic<'a>>,
    baselined: usize,
    notes: &'a [String],
}

#[derive(Serialize)]
struct JsonDiagnostic<'a> {
    rule: &'a str,
    severity: Severity,
    file: &'a str,
    line: usize,
    column: usize,
    message: &'a str,
    help: &'a str,
    related: Vec<JsonRelated<'a>>,
}

#[derive(Serialize)]
struct JsonRelated<'a> {
    file: &'a str,
    line: usize,
    message: &'a str,
}

pub fn render(report: &Report) -> String {
    let object = JsonReport {
        ok: report.ok,
        steps: &report.steps,
        diagnostics: report.diagnostics.iter().map(shape).collect(),
        baselined: report.baselined,
        notes: &report.notes,
    };
    serde_json::to_string(&object).expect("strings and numbers always serialize") + "\n"
}

/// One finding, as every command's JSON has it.
pub fn diagnostic(finding: &Diagnostic) -> impl Serialize {
    shape(finding)
}

fn shape(finding: &Diagnostic) -> JsonDiagnostic<'_> {
    let (line, column) = finding.location.line_and_column();
    let related = finding.related.iter().map(|related| JsonRelated {
        file: &related.location.file,
        line: related.location.line_and_column().0,
        message: &related.message,
    });
    JsonDiagnostic {
        rule: &finding.rule,
        severity: finding.severity,
        file: &finding.location.file,
        line,
        column,
        message: &finding.message,
        help: &finding.help,
        related: related.collect(),
    }
}
