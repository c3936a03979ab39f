//! One run of the check, from its options to its report.

use std::{collections::HashSet, path::Path, sync::Arc};

use conductor_diagnostic::{Diagnostic, Report, Severity, Status, StepReport, counted};
use conductor_harness::{NOT_SIMULATED, playtest::NEEDS_PLACE};
use conductor_project::Game;

use crate::{
    Step, baseline,
    cache::Cache,
    catalog::{self, UNFORMATTED, UNSUPPORTED_SYNTAX},
    findings::Findings,
    merge,
    step::Outcome,
    steps::format,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BaselineMode {
    Keep,
    /// Adopts all findings the first time, and afterwards only removes fixed ones.
    Update,
    Raise,
}

pub struct Options<'a> {
    pub fix: bool,
    /// What tells this build of Conductor from every other. With none, nothing is cached.
    pub cache_as: Option<&'a str>,
    pub deny_warnings: bool,
    /// A skipped step fails the check.
    pub deny_skipped: bool,
    pub skip: Vec<Step>,
    pub baseline: BaselineMode,
    /// Told of each step that the run starts to wait for.
    pub progress: &'a (dyn Fn(Step) + Sync),
}

/// Checks the game of an absolute project file. The error is whatever kept the check from running.
pub fn check(
    project_file: &Path,
    options: &Options,
) -> Result<(Report, Arc<Game>), Box<Diagnostic>> {
    let cache = Cache::new(project_file, options.cache_as);
    let mut notes = Vec::new();
    let mut found = Findings::gather(project_file, options, &cache)?;
    if options.fix && found.outcomes.runs(Step::Network) {
        notes = found.network.fix(&found.game);
        // The other fixes need the tree that has the new modules in it.
        if !notes.is_empty() {
            found = Findings::gather(project_file, options, &cache)?;
        }
    }
    if options.fix && fix(&found, &mut notes)? {
        found = Findings::gather(project_file, options, &cache)?;
    }
    let mut list = std::mem::take(&mut found.list);
    merge::sort_for_reading(&mut list);
    let mut sifted = baseline::sift(&found, list, options.baseline)?;
    notes.append(&mut sifted.notes);
    notes.extend(cache.take_note());

    let report_of = |step| step_report(step, found.outcomes.get(step), &sifted.new, options);
    let steps = Step::ALL.map(report_of).to_vec();
    let is_red = |step: &StepReport| {
        step.status == Status::Failed || (options.deny_skipped && step.status == Status::Skipped)
    };
    let report = Report {
        ok: !steps.iter().any(is_red) && !sifted.new.iter().any(|it| fails(it, options)),
        steps,
        diagnostics: merge::fold_symptoms(sifted.new),
        baselined: sifted.covered,
        notes,
    };
    Ok((report, found.game))
}

/// Rewrites generated files, and formats the files that would be reported: those in the baseline stay as
/// their team left them. Returns whether anything may have changed.
fn fix(found: &Findings, notes: &mut Vec<String>) -> Result<bool, Box<Diagnostic>> {
    let reported = baseline::sift(found, found.list.clone(), BaselineMode::Keep)?.new;
    let unformatted = reported
        .iter()
        .filter(|finding| finding.rule == UNFORMATTED);
    let paths: HashSet<&String> = unformatted.map(|finding| &finding.location.file).collect();
    let mut styles = found.styles.clone();
    styles.retain(|id, _| paths.contains(&found.game.file(*id).path));
    let (fixed, mut refusals) = format::fix(&found.game, styles);
    notes.extend((fixed > 0).then(|| format!("Formatted {}.", counted(fixed, "file"))));
    notes.append(&mut refusals);
    let indexed = found
        .stale_index
        .as_ref()
        .and_then(|index| index.fix(&found.game));
    let mut written = Vec::from_iter(indexed);
    // The history goes first: modules without one would look as if it had been lost.
    for file in found.stale_profile.iter().rev() {
        match file.fix(&found.game) {
            Some(Err(why)) => {
                written.push(why);
                break;
            }
            note => written.extend(note.and_then(Result::ok)),
        }
    }
    let changed = fixed > 0 || !written.is_empty();
    notes.append(&mut written);
    Ok(changed)
}

fn fails(finding: &Diagnostic, options: &Options) -> bool {
    finding.severity == Severity::Error || options.deny_warnings
}

fn step_report(
    step: Step,
    outcome: &Outcome,
    findings: &[Diagnostic],
    options: &Options,
) -> StepReport {
    let own = || findings.iter().filter(|it| catalog::concerns(it, step));
    let unread = own().filter(|it| it.rule == UNSUPPORTED_SYNTAX).count();
    let (status, reason) = match outcome {
        Outcome::Off(reason) => (Status::Off, Some(reason.clone())),
        Outcome::Skipped(reason) => (Status::Skipped, Some(reason.clone())),
        Outcome::Broken => (
            Status::Failed,
            Some("its settings cannot be used".to_owned()),
        ),
        Outcome::Ran(_) if own().any(|it| fails(it, options)) => (Status::Failed, None),
        Outcome::Ran(_) if unread > 0 => (
            Status::Skipped,
            Some(format!("it could not read {}", counted(unread, "file"))),
        ),
        Outcome::Ran(_) if own().any(|it| it.rule == NEEDS_PLACE) => {
            (Status::Skipped, Some("the game needs its place".to_owned()))
        }
        Outcome::Ran(_) if own().any(|it| it.rule == NOT_SIMULATED) => {
            let what = if step == Step::Boot {
                "of the game"
            } else {
                "tests"
            };
            (
                Status::Skipped,
                Some(format!("some {what} could not be run")),
            )
        }
        Outcome::Ran(_) => (Status::Passed, None),
    };
    let ms = match outcome {
        Outcome::Ran(time) => time.as_millis() as u64,
        _ => 0,
    };
    StepReport {
        name: step.name(),
        status,
        ms,
        reason,
    }
}
