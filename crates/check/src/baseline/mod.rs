//! The ratchet: findings that a game has adopted, which may only get fewer.

mod file;
mod renames;
mod sketch;

use std::collections::{BTreeSet, HashMap, HashSet};

use conductor_diagnostic::{Diagnostic, Location, counted};
use conductor_project::{
    FileId, Game,
    config::{bad_config, read_settings},
    disk, save,
};
use xxhash_rust::xxh3::xxh3_64;

use self::{
    file::{Entry, Records},
    sketch::{Sketch, line_hashes},
};
use crate::{
    BaselineMode, Step,
    catalog::{self, UNFORMATTED},
    findings::Findings,
    step::Outcome,
};

/// A sketch is taken again once less than this share of it is left in its file.
const FRESH_SKETCH: f32 = 0.75;

#[derive(Default)]
pub struct Sifted {
    /// The findings that the baseline does not cover.
    pub new: Vec<Diagnostic>,
    pub covered: usize,
    pub notes: Vec<String>,
}

/// Each project file has its own, since each has its own findings.
pub fn file_name(project_file: &str) -> String {
    match project_file.split_once(".project.") {
        Some(("default", _)) | None => "conductor.baseline".to_owned(),
        Some((name, _)) => format!("{name}.conductor.baseline"),
    }
}

/// Sets aside the findings that the baseline covers, and rewrites it if `mode` says so.
pub fn sift(
    found: &Findings,
    list: Vec<Diagnostic>,
    mode: BaselineMode,
) -> Result<Sifted, Box<Diagnostic>> {
    let game = &*found.game;
    let name = file_name(&game.project_file);
    let text = read_settings(&game.root.join(&name), &name)?;
    // With no tree, every entry would look fixed.
    if game.why_not_built().is_some() || (text.is_none() && mode == BaselineMode::Keep) {
        return Ok(Sifted {
            new: list,
            ..Sifted::default()
        });
    }
    let mut unmatched = text
        .as_ref()
        .map_or(Ok(Records::new()), |text| file::parse(&name, text))?;
    let with_findings = list.iter().map(|it| it.location.file.as_str()).collect();
    let present: HashSet<&str> = game
        .layout
        .listed_files
        .iter()
        .map(String::as_str)
        .collect();
    renames::follow(&mut unmatched, &with_findings, &present, |path| {
        lines_of(game, path)
    });

    let admits = mode == BaselineMode::Raise || (mode == BaselineMode::Update && text.is_none());
    let files: HashMap<&str, FileId> = game
        .scripts()
        .map(|(_, id, file)| (&*file.path, id))
        .collect();
    let mut kept = Records::new();
    let (mut sifted, mut admitted) = (Sifted::default(), Vec::new());
    for finding in list {
        let path = &finding.location.file;
        let entry = entry(found, &finding, files.get(path.as_str()).copied());
        let allowance = unmatched
            .get_mut(path)
            .and_then(|it| it.entries.get_mut(&entry));
        match allowance.filter(|count| **count > 0) {
            _ if catalog::is_gap(&finding.rule) => {
                sifted.new.push(finding);
                continue;
            }
            Some(count) => *count -= 1,
            None if admits => admitted.push(format!(
                "  {}[{}] {finding}",
                finding.severity.name(),
                finding.rule
            )),
            None => {
                sifted.new.push(finding);
                continue;
            }
        }
        sifted.covered += 1;
        *kept
            .entry(path.clone())
            .or_default()
            .entries
            .entry(entry)
            .or_default() += 1;
    }
    let fixed = keep_unjudged(found, unmatched, &mut kept, &present);

    if mode == BaselineMode::Keep {
        let note = || {
            format!(
                "{} in the baseline no longer there; `--update-baseline` locks that in.",
                are(fixed)
            )
        };
        sifted.notes.extend((fixed > 0).then(note));
    } else {
        write(game, &name, text.as_deref(), kept)?;
        sifted.notes = describe(found, &name, text.is_none(), fixed, admitted, &sifted.new);
    }
    Ok(sifted)
}

/// What a finding is, whatever its line, its file's name and its wording.
fn entry(found: &Findings, finding: &Diagnostic, file: Option<FileId>) -> Entry {
    let anchor = file
        .filter(|_| finding.rule != UNFORMATTED)
        .and_then(|file| {
            let text = found.game.file(file).text_or_empty();
            let span = finding.location.bytes()?;
            Some(match found.model(file) {
                Some(model) => model.anchor(text, &span),
                None => text.get(span)?.to_owned(),
            })
        });
    let identity = format!("{}\0{}", finding.subject, anchor.unwrap_or_default());
    (finding.rule.clone(), xxh3_64(identity.as_bytes()))
}

/// Keeps the entries that this run did not look for, and counts the others, which are fixed.
fn keep_unjudged(
    found: &Findings,
    unmatched: Records,
    kept: &mut Records,
    present: &HashSet<&str>,
) -> usize {
    let mut fixed = 0;
    for (path, record) in unmatched {
        for (entry, count) in record.entries.into_iter().filter(|(_, count)| *count > 0) {
            if found.was_sought(&entry.0, &path) {
                fixed += count;
            } else {
                *kept
                    .entry(path.clone())
                    .or_default()
                    .entries
                    .entry(entry)
                    .or_default() += count;
            }
        }
        if present.contains(path.as_str()) || kept.contains_key(&path) {
            kept.entry(path).or_default().sketch = record.sketch;
        }
    }
    fixed
}

fn lines_of(game: &Game, path: &str) -> BTreeSet<u32> {
    line_hashes(
        &disk::read_text(&game.root.join(path))
            .ok()
            .flatten()
            .unwrap_or_default(),
    )
}

fn write(
    game: &Game,
    name: &str,
    old: Option<&str>,
    mut records: Records,
) -> Result<(), Box<Diagnostic>> {
    for (path, record) in records.iter_mut().filter(|(_, it)| !it.entries.is_empty()) {
        let lines = lines_of(game, path);
        if !lines.is_empty() && record.sketch.share_in(&lines) < FRESH_SKETCH {
            record.sketch = Sketch::new(&lines);
        }
    }
    let text = file::render(&records);
    if old.is_some_and(|old| old.lines().eq(text.lines())) {
        return Ok(());
    }
    save::text(&game.root.join(name), &text, old).map_err(|error| {
        let fault = bad_config(Location::file(name), format!("cannot write it: {error}"));
        Box::new(fault.help(save::advice(&error)))
    })
}

fn are(count: usize) -> String {
    format!(
        "{} {}",
        counted(count, "finding"),
        if count == 1 { "is" } else { "are" }
    )
}

fn describe(
    found: &Findings,
    name: &str,
    is_first: bool,
    fixed: usize,
    admitted: Vec<String>,
    new: &[Diagnostic],
) -> Vec<String> {
    let count = counted(admitted.len(), "finding");
    let mut notes = Vec::new();
    if is_first {
        notes.push(format!("Adopted {count} into {name}. Commit that file."));
        let is_skipped = |step: &&Step| matches!(found.outcomes.get(**step), Outcome::Skipped(_));
        notes.extend(Step::ALL.iter().filter(is_skipped).map(|step| {
            format!(
                "`{}` did not run; once it does, adopt its findings with `--raise-baseline`.",
                step.name()
            )
        }));
        return notes;
    }
    notes.push(format!(
        "Removed {} from {name}.",
        counted(fixed, "fixed finding")
    ));
    if !admitted.is_empty() {
        notes.push(format!("Admitted {count}:"));
        notes.extend(admitted);
    } else if new.iter().any(|finding| !catalog::is_gap(&finding.rule)) {
        notes.push("An update never adds findings; `--raise-baseline` does.".to_owned());
    }
    notes
}
