//! The results of specs, for a terminal.

use std::fmt::Write;

use conductor_diagnostic::{
    counted,
    human::{self, DIM, GREEN, RED, YELLOW, inert},
};
use conductor_harness::{FileCoverage, Results, Status, TestResult};
use conductor_project::Game;

/// In the order of the summary.
const STATUSES: [Status; 5] = [
    Status::Passed,
    Status::Failed,
    Status::NotSimulated,
    Status::NotRun,
    Status::Skipped,
];

pub fn render(results: &Results, game: &Game, is_verbose: bool) -> String {
    let mut out = String::new();
    for file in results.files.iter().filter(|_| is_verbose) {
        let _ = writeln!(out, "{}", inert(&file.path));
        for test in &file.tests {
            let style = match test.status {
                Status::Passed => GREEN,
                Status::Failed => RED,
                Status::Skipped => DIM,
                Status::NotSimulated | Status::NotRun => YELLOW,
            };
            let (status, name) = (test.status.name(), inert(&test.name()));
            let _ = writeln!(out, "  {style}{status:<7}{style:#} {name}");
            if test.problems.is_empty() {
                write_output(&mut out, test);
            }
        }
        out.push('\n');
    }
    for (finding, test) in results.failures(game) {
        out += &human::diagnostic(&finding);
        write_output(&mut out, test);
        out.push('\n');
    }
    for finding in results.focus_findings(game) {
        let _ = writeln!(out, "{}", human::diagnostic(&finding));
    }
    if let Some(files) = &results.coverage {
        write_coverage(&mut out, files);
    }
    write_summary(&mut out, results);
    out
}

fn write_output(out: &mut String, test: &TestResult) {
    for line in &test.output {
        let _ = writeln!(out, "  {DIM}output:{DIM:#} {}", inert(line));
    }
}

fn write_coverage(out: &mut String, files: &[FileCoverage]) {
    let mut row = |covered: usize, lines: usize, name: &str| {
        // Rounded down, so that 100% means every line.
        let percent = (covered * 100).checked_div(lines).unwrap_or(100);
        let _ = writeln!(
            out,
            "{percent:>4}% {:>13}  {}",
            format!("{covered}/{lines}"),
            inert(name)
        );
    };
    for file in files {
        row(file.covered(), file.lines.len(), &file.path);
    }
    let lines = files.iter().map(|file| file.lines.len());
    row(
        files.iter().map(FileCoverage::covered).sum(),
        lines.sum(),
        "lines in all",
    );
    out.push('\n');
}

fn write_summary(out: &mut String, results: &Results) {
    let counts = STATUSES.map(|status| (results.count(status), status));
    let shown = counts
        .iter()
        .filter(|(count, status)| *count > 0 || *status == Status::Passed);
    let counts: Vec<_> = shown
        .map(|(count, status)| format!("{count} {}", status.name()))
        .collect();
    let (style, word) = if results.is_ok() {
        (GREEN, "Passed")
    } else {
        (RED, "Failed")
    };
    let _ = writeln!(
        out,
        "{style}{word}: {}.{style:#} {DIM}{} of {}, {} signals, {:.0} ms{DIM:#}",
        counts.join(", "),
        counted(results.files.len(), "file"),
        inert(&results.project),
        results.signals.name(),
        results.ms,
    );
}
