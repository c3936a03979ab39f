//! Results as findings, each at the line to look at.

use conductor_diagnostic::{Diagnostic, Location, Severity};
use conductor_project::Game;

use crate::{FileResult, Line, Problem, Results, Status, TestResult};

pub const SPEC_FAILED: &str = "spec-failed";
pub const NOT_SIMULATED: &str = "not-simulated";
pub const FOCUSED_SPEC: &str = "focused-spec";

const CALLERS_SHOWN: usize = 6;

impl Results {
    /// One for each test that has a problem, and one for each focus.
    pub fn findings(&self, game: &Game) -> Vec<Diagnostic> {
        let failures = self
            .tests()
            .filter_map(|(file, test)| test.finding(file, game));
        failures.chain(self.focus_findings(game)).collect()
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
    pub fn finding(&self, file: &FileResult, game: &Game) -> Option<Diagnostic> {
        let (problem, others) = self.problems.split_first()?;
        let declared = self.line.map(|line| Line {
            file: file.path.clone(),
            line,
            function: None,
        });
        let at = blamed(problem, game).or(declared.as_ref());
        let location = at.map_or_else(|| Location::file(&file.path), |line| locate(game, line));
        let message = format!("{}: {}", self.name(), without_position(problem, at));
        let mut finding = match self.status {
            Status::Failed => {
                Diagnostic::error(SPEC_FAILED, location, message).help(failure_help(game))
            }
            Status::NotSimulated => Diagnostic::error(NOT_SIMULATED, location, message)
                .severity(Severity::Warning)
                .help(
                    "the game may be right; run this test in Studio, or give the code a stand-in",
                ),
            _ => Diagnostic::error(NOT_SIMULATED, location, message)
                .severity(Severity::Warning)
                .help("list the file under `ignore` in the [specs] table of conductor.toml"),
        };
        let mut callers: Vec<_> = problem
            .traceback
            .iter()
            .filter(|it| Some(*it) != at)
            .collect();
        callers.dedup();
        for line in callers.iter().take(CALLERS_SHOWN) {
            let note = line
                .function
                .as_ref()
                .map_or("on the way".to_owned(), |it| format!("in {it}"));
            finding = finding.related(locate(game, line), note);
        }
        let shown = at
            .into_iter()
            .chain(callers.into_iter().take(CALLERS_SHOWN));
        if !shown.map(|line| &line.file).any(|it| *it == file.path) && at.is_some() {
            let spec = declared.map_or_else(|| Location::file(&file.path), |it| locate(game, &it));
            finding = finding.related(spec, "the spec");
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

fn failure_help(game: &Game) -> String {
    let is_needed = |path: &str| !path.to_lowercase().contains("testez");
    let mut missing = game.layout.missing_packages.iter();
    missing
        .find(|package| is_needed(&package.path))
        .map_or(String::new(), |package| {
            let command = package.manager.install_command();
            format!(
                "{} is not installed; if the test needs it, run `{command}`",
                package.path
            )
        })
}

fn position(line: &Line) -> String {
    format!("{}:{}: ", line.file, line.line)
}

/// The line that the message names, or else the innermost one, if that is the game's own.
fn blamed<'a>(problem: &'a Problem, game: &Game) -> Option<&'a Line> {
    let mut own = problem
        .traceback
        .iter()
        .filter(|line| !game.is_package(&line.file));
    let named = own
        .clone()
        .find(|line| problem.message.starts_with(&position(line)));
    named.or_else(|| own.next())
}

fn without_position<'a>(problem: &'a Problem, at: Option<&Line>) -> &'a str {
    let rest = at.and_then(|line| problem.message.strip_prefix(&position(line)));
    rest.unwrap_or(&problem.message)
}

fn locate(game: &Game, line: &Line) -> Location {
    let file = (game.node_at(&line.file)).and_then(|node| game.tree[node].luau_file());
    let Some(file) = file.map(|id| game.file(id)) else {
        return Location::file(&line.file);
    };
    let text = file.text_or_empty();
    let span = file.lines().span(text, line.line.max(1));
    file.locate(span.end - text[span.clone()].trim_start().len()..span.end)
}
