//! JUnit's XML, with a suite for each file. What could not be checked is an `error`, never a pass.

use std::fmt::Write;

use super::markup::escape;
use crate::{FileResult, Problem, Results, Status, TestResult};

pub fn render(results: &Results) -> String {
    let mut out = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n".to_owned();
    let suites: Vec<_> = results
        .files
        .iter()
        .map(|file| (file, cases(file, results)))
        .collect();
    let all = suites.iter().flat_map(|(_, cases)| cases);
    let _ = writeln!(out, "<testsuites{}>", totals(all));
    for (file, cases) in &suites {
        let path = escape(&file.path);
        let _ = writeln!(out, "  <testsuite name=\"{path}\"{}>", totals(cases.iter()));
        cases
            .iter()
            .for_each(|case| write_case(&mut out, &path, case));
        out += "  </testsuite>\n";
    }
    out + "</testsuites>\n"
}

/// A focus that fails the run must fail the report too.
fn cases(file: &FileResult, results: &Results) -> Vec<TestResult> {
    let denied = file
        .focused
        .iter()
        .filter(|_| results.denies_focus)
        .map(|line| TestResult {
            line: Some(line.line),
            problems: vec![Problem {
                message: "a test is focused".to_owned(),
                traceback: vec![line.clone()],
            }],
            ..TestResult::new(
                vec![format!("(focus on line {})", line.line)],
                Status::Failed,
            )
        });
    file.tests.iter().cloned().chain(denied).collect()
}

fn element(status: Status) -> Option<&'static str> {
    match status {
        Status::Passed => None,
        Status::Failed => Some("failure"),
        Status::NotSimulated | Status::NotRun => Some("error"),
        Status::Skipped => Some("skipped"),
    }
}

fn totals<'a>(cases: impl Iterator<Item = &'a TestResult> + Clone) -> String {
    let count = |name| {
        cases
            .clone()
            .filter(|it| element(it.status) == Some(name))
            .count()
    };
    format!(
        " tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\" time=\"{:.3}\"",
        cases.clone().count(),
        count("failure"),
        count("error"),
        count("skipped"),
        cases.clone().fold(0.0, |sum, it| sum + it.ms) / 1000.0,
    )
}

fn write_case(out: &mut String, path: &str, case: &TestResult) {
    let line = case
        .line
        .map_or(String::new(), |line| format!(" line=\"{line}\""));
    let (name, time) = (escape(&case.name()), case.ms / 1000.0);
    let _ = writeln!(
        out,
        "    <testcase name=\"{name}\" classname=\"{path}\" file=\"{path}\"{line} time=\"{time:.3}\">"
    );
    if let Some(element) = element(case.status) {
        let message = case
            .problems
            .first()
            .map_or(case.status.name(), |it| &it.message);
        let details = case.problems.iter().flat_map(|problem| {
            let lines = problem
                .traceback
                .iter()
                .map(|it| format!("  {}:{}", it.file, it.line));
            [problem.message.clone()].into_iter().chain(lines)
        });
        let (message, details) = (
            escape(message),
            escape(&details.collect::<Vec<_>>().join("\n")),
        );
        let _ = writeln!(
            out,
            "      <{element} message=\"{message}\">{details}</{element}>"
        );
    }
    if !case.output.is_empty() {
        let _ = writeln!(
            out,
            "      <system-out>{}</system-out>",
            escape(&case.output.join("\n"))
        );
    }
    *out += "    </testcase>\n";
}
