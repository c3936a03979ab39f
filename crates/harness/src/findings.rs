//! Results as findings, each at the line to look at.

use std::collections::HashMap;

use conductor_diagnostic::{Diagnostic, Location, Severity};
use conductor_project::{Game, MissingPackage};

use crate::{FileResult, Line, Problem, Results, Status, TestResult};

pub const SPEC_FAILED: &str = "spec-failed";
pub const NOT_SIMULATED: &str = "not-simulated";
pub const FOCUSED_SPEC: &str = "focused-spec";

/// The note that points at the file, where the error is in another.
pub(crate) const THE_SPEC: &str = "the spec";

const CALLERS_SHOWN: usize = 6;

impl Results {
    pub fn findings(&self, game: &Game) -> Vec<Diagnostic> {
        let failures = self.failures(game).into_iter().map(|(finding, _)| finding);
        failures.chain(self.focus_findings(game)).collect()
    }

    /// One for each cause, with the first test that it fails.
    pub fn failures(&self, game: &Game) -> Vec<(Diagnostic, &TestResult)> {
        let mut causes: Vec<(&FileResult, &TestResult, usize)> = Vec::new();
        let mut known = HashMap::new();
        for (file, test) in self.tests() {
            let Some(problem) = test.problems.first() else {
                continue;
            };
            let place = blamed(problem, game)
                .map_or((&file.path, test.line), |it| (&it.file, Some(it.line)));
            match *known
                .entry((place, &problem.message))
                .or_insert(causes.len())
            {
                at if at < causes.len() => causes[at].2 += 1,
                _ => causes.push((file, test, 0)),
            }
        }
        let finding = |(file, test, more): (_, &TestResult, _)| test.finding(file, more, game);
        causes
            .into_iter()
            .filter_map(|cause| Some((finding(cause)?, cause.1)))
            .collect()
    }

    pub fn focus_findings<'a>(&'a self, game: &'a Game) -> impl Iterator<Item = Diagnostic> + 'a {
        self.focused().map(move |line| {
            let message = "this is focused, so `conductor test` skips every other test";
            Diagnostic::error(FOCUSED_SPEC, locate(game, line), message)
                .severity(if self.denies_focus {
                    Severity::Error
                } else {
                    Severity::Warning
                })
                .help("remove the focus before you commit")
        })
    }
}

impl TestResult {
    /// `more` other tests have the same problem.
    fn finding(&self, file: &FileResult, more: usize, game: &Game) -> Option<Diagnostic> {
        let (problem, others) = self.problems.split_first()?;
        let declared = self.line.map(|line| Line {
            file: file.path.clone(),
            line,
            function: None,
        });
        let at = blamed(problem, game).or(declared.as_ref());
        let location = at.map_or_else(|| Location::file(&file.path), |line| locate(game, line));
        let more = if more > 0 {
            format!(" (and {more} more)")
        } else {
            String::new()
        };
        let message = format!("{}{more}: {}", self.name(), without_position(problem, at));
        let mut finding = match self.status {
            Status::Failed => {
                Diagnostic::error(SPEC_FAILED, location, message).help(failure_help(game))
            }
            Status::NotSimulated => Diagnostic::error(NOT_SIMULATED, location, message)
                .severity(Severity::Warning)
                .help(
                    "the game may be right; run this test in Studio, or see `conductor explain not-simulated`",
                ),
            _ => Diagnostic::error(NOT_SIMULATED, location, message)
                .severity(Severity::Warning)
                .help("list the file under `ignore` in the [specs] table of conductor.toml"),
        };
        let callers;
        (finding, callers) = with_callers(finding, problem, at, game);
        let shown = at.into_iter().chain(callers);
        if !shown.map(|line| &line.file).any(|it| *it == file.path) && at.is_some() {
            let spec = declared.map_or_else(|| Location::file(&file.path), |it| locate(game, &it));
            finding = finding.related(spec, THE_SPEC);
        }
        for other in others {
            let at = blamed(other, game);
            let location = at.map_or_else(|| Location::file(&file.path), |it| locate(game, it));
            finding = finding.related(
                location,
                format!("and then: {}", without_position(other, at)),
            );
        }
        Some(finding.subject(format!("{} {}", file.path, self.name())))
    }
}

/// Adds the lines that led to `at`, and gives those that it added.
pub(crate) fn with_callers<'a>(
    mut finding: Diagnostic,
    problem: &'a Problem,
    at: Option<&Line>,
    game: &Game,
) -> (Diagnostic, Vec<&'a Line>) {
    let others = problem.traceback.iter().filter(|it| Some(*it) != at);
    let mut callers: Vec<_> = others.collect();
    callers.dedup();
    callers.truncate(CALLERS_SHOWN);
    for line in &callers {
        let function = line.function.as_ref();
        let note = function.map_or("called from here".to_owned(), |it| format!("in {it}"));
        finding = finding.related(locate(game, line), note);
    }
    (finding, callers)
}

/// A package that is not installed, other than TestEZ, which no spec needs here.
pub fn missing_package(game: &Game) -> Option<&MissingPackage> {
    let mut missing = game.layout.missing_packages.iter();
    missing.find(|package| {
        let path = package.path.to_lowercase();
        !(path.contains("testez") || (path == "devpackages" && only_dev_package_is_testez(game)))
    })
}

fn only_dev_package_is_testez(game: &Game) -> bool {
    let manifest = std::fs::read_to_string(game.root.join("wally.toml")).unwrap_or_default();
    let table = manifest.parse::<toml::Table>().unwrap_or_default();
    let packages = table
        .get("dev-dependencies")
        .and_then(toml::Value::as_table);
    packages.is_some_and(|it| it.keys().all(|name| name.eq_ignore_ascii_case("testez")))
}

fn failure_help(game: &Game) -> String {
    missing_package(game).map_or(String::new(), |package| {
        let (path, command) = (&package.path, package.manager.install_command());
        format!("{path} is not installed; if the test needs it, run `{command}`")
    })
}

/// The line that the message names, or else the innermost one, if that is the game's own.
pub(crate) fn blamed<'a>(problem: &'a Problem, game: &Game) -> Option<&'a Line> {
    let mut own = problem
        .traceback
        .iter()
        .filter(|line| game.node_at(&line.file).is_some() && !game.is_package(&line.file));
    let named = own
        .clone()
        .find(|line| problem.message.starts_with(&line.position()));
    named.or_else(|| own.next())
}

fn without_position<'a>(problem: &'a Problem, at: Option<&Line>) -> &'a str {
    let rest = at.and_then(|line| problem.message.strip_prefix(&line.position()));
    rest.unwrap_or(&problem.message)
}

pub fn locate(game: &Game, line: &Line) -> Location {
    let file = (game.node_at(&line.file)).and_then(|node| game.tree[node].luau_file());
    let Some(file) = file.map(|id| game.file(id)) else {
        return Location::file(&line.file);
    };
    let text = file.text_or_empty();
    let span = file.lines().span(text, line.line.max(1));
    file.locate(span.end - text[span.clone()].trim_start().len()..span.end)
}
