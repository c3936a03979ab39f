//! Turns what the steps found into one list: the game's own findings, at their configured levels,
//! one for each cause.

use std::{collections::HashMap, ops::Range};

use conductor_diagnostic::{Diagnostic, Related, Severity};
use conductor_harness::{NOT_SIMULATED, SPEC_FAILED, stories::STORY_FAILED};
use conductor_project::{BAD_FILE, BAD_PROJECT, Game, config::Level, paths};

use crate::{
    Step,
    catalog::{self, MISSING_PACKAGES, TOOL_FAILED, TYPE_ERROR},
    rules::{self, COMMAND_WITHOUT_ROLE, MISSING_MEMBER, UNRESOLVED_REQUIRE},
};

/// A rule, and the kinds of type error that are the same fault when they mark the same code.
const ECHOES: &[(&str, &[&str])] = &[
    (
        MISSING_MEMBER,
        &["UnknownProperty", "UnknownPropButFoundLikeProp"],
    ),
    (
        UNRESOLVED_REQUIRE,
        &[
            "UnknownProperty",
            "UnknownPropButFoundLikeProp",
            "UnknownRequire",
        ],
    ),
    (COMMAND_WITHOUT_ROLE, &["MissingProperties", "TypeMismatch"]),
    ("undefined_variable", &["UnknownSymbol"]),
    ("unscoped_variables", &["UnknownSymbol"]),
    ("mismatched_arg_count", &["CountMismatch"]),
    ("unbalanced_assignments", &["CountMismatch"]),
    (
        "incorrect_standard_library_use",
        &[
            "UnknownProperty",
            "UnknownPropButFoundLikeProp",
            "CountMismatch",
            "TypeMismatch",
            "GenericError",
            "ExtraInformation",
            "CannotExtendTable",
            "CannotCallNonFunction",
        ],
    ),
];

/// TestEZ puts these in the environment of each `.spec` module.
const SPEC_GLOBALS: [&str; 21] = [
    "describe",
    "describeFOCUS",
    "describeSKIP",
    "fdescribe",
    "xdescribe",
    "it",
    "itFOCUS",
    "itSKIP",
    "itFIXME",
    "fit",
    "xit",
    "expect",
    "beforeAll",
    "beforeEach",
    "afterAll",
    "afterEach",
    "FOCUS",
    "SKIP",
    "FIXME",
    "HACK_NO_XPCALL",
    "fail",
];

pub fn merge(game: &Game, mut findings: Vec<Diagnostic>) -> Vec<Diagnostic> {
    findings.retain_mut(|finding| is_the_games(game, finding) && apply_level(game, finding));
    findings.sort_by(|a, b| place(a).cmp(&place(b)));
    // A file that is mounted twice is checked twice.
    findings.dedup_by(|a, b| place(a) == place(b));
    let same_line = |a: &Diagnostic, b: &Diagnostic| {
        a.location.file == b.location.file
            && a.location.line_and_column().0 == b.location.line_and_column().0
    };
    let keep: Vec<bool> = findings.chunk_by(same_line).flat_map(survivors).collect();
    let mut keep = keep.into_iter();
    findings.retain(|_| keep.next() == Some(true));
    findings
}

/// Makes a failure of the boot or of a spec a note on the finding of a rule that foretold it, at the
/// same line. This comes last, so that the step that saw the failure is still red, and a baseline or a
/// comment that covers the rule's finding does not hide the failure.
pub fn fold_symptoms(findings: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let line = |it: &Diagnostic| (it.location.file.clone(), it.location.line_and_column().0);
    let mut kept: Vec<Diagnostic> = Vec::new();
    let mut causes = HashMap::new();
    for finding in findings {
        let step = catalog::step_of(&finding.rule);
        let is_error = finding.severity == Severity::Error;
        match step {
            Step::Rules if is_error && rules::foretells_failure(&finding.rule) => {
                causes.insert(line(&finding), kept.len());
            }
            Step::Boot | Step::Specs if is_error && causes.contains_key(&line(&finding)) => {
                let message = format!(
                    "the `{}` step fails here too: {}",
                    step.name(),
                    finding.message
                );
                let cause = &mut kept[causes[&line(&finding)]];
                cause.related.push(Related {
                    location: finding.location,
                    message,
                });
                continue;
            }
            _ => {}
        }
        kept.push(finding);
    }
    kept
}

/// The worst first, and otherwise in the order of the files.
pub fn sort_for_reading(findings: &mut [Diagnostic]) {
    findings.sort_by(|a, b| place(a).cmp(&place(b)));
    findings.sort_by_cached_key(|it| {
        (
            it.rule != MISSING_PACKAGES,
            it.severity,
            catalog::rank(&it.rule),
        )
    });
}

fn place(finding: &Diagnostic) -> (&str, (usize, usize), &str, &str) {
    let location = &finding.location;
    (
        &location.file,
        location.line_and_column(),
        &finding.rule,
        &finding.message,
    )
}

fn is_the_games(game: &Game, finding: &Diagnostic) -> bool {
    let file = &finding.location.file;
    match finding.rule.as_str() {
        MISSING_PACKAGES | SPEC_FAILED | STORY_FAILED | NOT_SIMULATED => true,
        TOOL_FAILED if finding.subject == "types" => true,
        _ if game.config.ignore.cover(file) || is_spec_global(finding) => false,
        // These stop Rojo wherever they are.
        BAD_PROJECT | BAD_FILE | crate::rules::MISSING_PATH => true,
        // A package may throw for what the game gave it, long after the game's line has run.
        rule if catalog::step_of(rule) == Step::Boot => true,
        _ => !game.is_package(file),
    }
}

fn is_spec_global(finding: &Diagnostic) -> bool {
    let is_unknown = finding.rule == "undefined_variable" || finding.subject == "UnknownSymbol";
    let name = finding
        .location
        .position
        .as_ref()
        .map(|at| &at.excerpt[at.marked.clone()]);
    is_unknown
        && [".spec.", ".simulate."]
            .iter()
            .any(|it| paths::name_of(&finding.location.file).contains(it))
        && name.is_some_and(|name| SPEC_GLOBALS.contains(&name))
}

/// Whether the finding's rule is on at all.
pub fn apply_level(game: &Game, finding: &mut Diagnostic) -> bool {
    match game.config.level(&finding.rule) {
        Some(Level::Off) => return false,
        Some(Level::Error) => finding.severity = Severity::Error,
        Some(Level::Warning) => finding.severity = Severity::Warning,
        None => {}
    }
    true
}

/// Which findings of one line stay. Of a finding and its echo the more severe does, or else the one
/// that is also there when `types` cannot run.
fn survivors(line: &[Diagnostic]) -> Vec<bool> {
    let mut keep = vec![true; line.len()];
    let type_errors: Vec<_> = line
        .iter()
        .enumerate()
        .filter(|(_, it)| it.rule == TYPE_ERROR)
        .collect();
    for (index, finding) in line.iter().enumerate() {
        let Some((_, kinds)) = ECHOES.iter().find(|(rule, _)| *rule == finding.rule) else {
            continue;
        };
        for (other, echo) in &type_errors {
            if kinds.contains(&echo.subject.as_str()) && is_same_code(finding, echo) {
                keep[if echo.severity < finding.severity {
                    index
                } else {
                    *other
                }] = false;
            }
        }
    }
    keep
}

/// The tools mark different parts of one expression, but always share one of its ends.
fn is_same_code(finding: &Diagnostic, echo: &Diagnostic) -> bool {
    let (Some(ours), Some(theirs)) = (finding.location.bytes(), echo.location.bytes()) else {
        return false;
    };
    let holds = |outer: &Range<usize>, inner: &Range<usize>| {
        outer.start <= inner.start && inner.end <= outer.end
    };
    ours.start == theirs.start
        || ours.end == theirs.end
        || (finding.rule == UNRESOLVED_REQUIRE && holds(&ours, &theirs))
        || (finding.rule == COMMAND_WITHOUT_ROLE && ours.end + 1 == theirs.start)
        || (echo.subject == "CountMismatch" && holds(&theirs, &ours))
}
