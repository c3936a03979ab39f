//! The default output, for a terminal. It is always styled; the printer strips styles for pipes.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};

use crate::{Diagnostic, Position, Report, Severity, Status, counted};

pub const RED: Style = AnsiColor::Red.on_default().bold();
pub const YELLOW: Style = AnsiColor::Yellow.on_default().bold();
pub const GREEN: Style = AnsiColor::Green.on_default().bold();
const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();

/// Shows the first `limit` findings in full, and counts the others by rule.
pub fn render(report: &Report, limit: usize) -> String {
    let mut out = String::new();
    let (shown, rest) = report
        .diagnostics
        .split_at(limit.min(report.diagnostics.len()));
    for finding in shown {
        out += &diagnostic(finding);
        out.push('\n');
    }
    write_remainder(&mut out, rest);
    for each in &report.steps {
        let detail = each.reason.clone();
        let detail = inert(&detail.unwrap_or_else(|| format!("{} ms", each.ms)));
        out += &step(each.name, each.status, &detail);
    }
    out.push('\n');
    for note in &report.notes {
        let _ = writeln!(out, "{}", inert(note));
    }
    let style = if report.ok { GREEN } else { RED };
    let _ = writeln!(out, "{style}{}{style:#}", verdict(report));
    out
}

/// One line of the table of steps.
pub fn step(name: &str, status: Status, detail: &str) -> String {
    let (style, status) = match status {
        Status::Passed => (GREEN, "passed"),
        Status::Failed => (RED, "failed"),
        Status::Skipped => (YELLOW, "skipped"),
        Status::Off => (DIM, "off"),
    };
    format!("{name:<8} {style}{status:<8}{style:#} {DIM}{detail}{DIM:#}\n")
}

/// One finding, with its excerpt.
pub fn diagnostic(finding: &Diagnostic) -> String {
    let style = match finding.severity {
        Severity::Error => RED,
        Severity::Warning => YELLOW,
    };
    let mut out = format!(
        "{style}{}[{}]{style:#}{BOLD}: {}{BOLD:#}\n  {DIM}-->{DIM:#} {}\n",
        finding.severity.name(),
        finding.rule,
        inert(&finding.message),
        inert(&finding.location.to_string()),
    );
    if let Some(position) = &finding.location.position {
        write_excerpt(&mut out, position, style);
    }
    for related in &finding.related {
        let note = format!("{}: {}", related.location, related.message);
        let _ = writeln!(out, "  {BOLD}note:{BOLD:#} {}", inert(&note));
    }
    if !finding.help.is_empty() {
        let _ = writeln!(out, "  {BOLD}help:{BOLD:#} {}", inert(&finding.help));
    }
    out
}

pub fn verdict(report: &Report) -> String {
    let skipped = report
        .steps
        .iter()
        .filter(|step| step.status == Status::Skipped);
    let counts = [
        (report.count(Severity::Error), "error", ""),
        (report.count(Severity::Warning), "warning", ""),
        (skipped.count(), "step", " skipped"),
        (report.baselined, "finding", " in the baseline"),
    ];
    let parts: Vec<String> = counts
        .into_iter()
        .filter(|(count, ..)| *count > 0)
        .map(|(count, noun, rest)| counted(count, noun) + rest)
        .collect();
    let word = if report.ok { "Passed" } else { "Failed" };
    if parts.is_empty() {
        format!("{word}.")
    } else {
        format!("{word}: {}.", parts.join(", "))
    }
}

fn write_excerpt(out: &mut String, at: &Position, style: Style) {
    let width = |text: &str| inert(text).chars().count();
    let indent = " ".repeat(width(&at.excerpt[..at.marked.start]));
    let marks = "^".repeat(width(&at.excerpt[at.marked.clone()]).max(1));
    let line = format!("{:>4}", at.line);
    let gutter = " ".repeat(line.len());
    let _ = writeln!(out, "{DIM}{line} |{DIM:#} {}", inert(&at.excerpt));
    let _ = writeln!(
        out,
        "{DIM}{gutter} |{DIM:#} {indent}{style}{marks}{style:#}"
    );
}

fn write_remainder(out: &mut String, rest: &[Diagnostic]) {
    if rest.is_empty() {
        return;
    }
    let mut counts: Vec<(Severity, &str, usize)> = Vec::new();
    for finding in rest {
        let kind = (finding.severity, finding.rule.as_str());
        match counts.iter_mut().find(|row| (row.0, row.1) == kind) {
            Some(row) => row.2 += 1,
            None => counts.push((kind.0, kind.1, 1)),
        }
    }
    let _ = writeln!(out, "{} more, which --all shows:", rest.len());
    for (severity, rule, count) in counts {
        let _ = writeln!(out, "{count:>7} {}[{rule}]", severity.name());
    }
    out.push('\n');
}

/// Keeps a game's text from acting on the terminal, or from starting a line that a CI log would
/// take for a command.
pub fn inert(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\t' => out.push_str("    "),
            '\n' => out.push_str("\n     | "),
            _ if character.is_control() => out.push(char::REPLACEMENT_CHARACTER),
            _ => out.push(character),
        }
    }
    out
}
