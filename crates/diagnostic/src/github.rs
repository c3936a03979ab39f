//! `--format github`: workflow commands, which GitHub Actions shows on a pull request's lines.

use std::fmt::Write;

use crate::{Report, Status, human};

/// `repository_path` turns a path in the project into one from the root of the repository, which
/// is what GitHub matches annotations by.
pub fn render(report: &Report, repository_path: impl Fn(&str) -> String) -> String {
    let mut out = String::new();
    for finding in &report.diagnostics {
        let (line, column) = finding.location.line_and_column();
        let mut text = finding.message.clone();
        for related in &finding.related {
            let _ = write!(text, "\n{}: {}", related.location, related.message);
        }
        if !finding.help.is_empty() {
            let _ = write!(text, "\nhelp: {}", finding.help);
        }
        let _ = writeln!(
            out,
            "::{} file={},line={line},col={column},title={}::{}",
            finding.severity.name(),
            property(&repository_path(&finding.location.file)),
            property(&finding.rule),
            data(&text),
        );
    }
    for step in &report.steps {
        if step.status == Status::Skipped {
            let level = if report.ok { "warning" } else { "error" };
            let reason = data(step.reason.as_deref().unwrap_or_default());
            let _ = writeln!(out, "::{level} title={} was skipped::{reason}", step.name);
        }
    }
    for note in &report.notes {
        let _ = writeln!(out, "::notice::{}", data(note));
    }
    out + &human::verdict(report) + "\n"
}

fn data(text: &str) -> String {
    text.replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
