//! Telling whether an error comes of something being absent that the place may hold.

use conductor_engine::Absence;
use conductor_project::Game;

use crate::{Line, Problem};

/// How the errors read that a nil or an empty list leads to.
const SYMPTOMS: [&str; 3] = ["nil", "interval is empty", "missing argument"];

/// How many lines above a call of `error` its condition is looked for.
const GUARD_LINES: usize = 2;

/// What was absent, if the error is at the look for it, or at a use of what that look gave.
pub fn behind(game: &Game, problem: &Problem, absences: &[Absence]) -> Option<String> {
    let is_cause = |absence: &&Absence| {
        let mut frames = problem.traceback.iter();
        frames.any(|frame| follows_from(game, &problem.message, frame, absence))
    };
    absences.iter().find(is_cause).map(|it| it.what.clone())
}

fn follows_from(game: &Game, message: &str, frame: &Line, absence: &Absence) -> bool {
    if frame.file != absence.at.file {
        return false;
    }
    let source = game.node_at(&frame.file).and_then(|it| game.source(it));
    let line = |number: usize| {
        let mut lines = source.unwrap_or_default().lines();
        lines.nth(number.saturating_sub(1)).unwrap_or_default()
    };
    let is_deliberate = words(line(frame.line)).any(|it| it == "error" || it == "assert");
    let is_named = message.contains(&format!("{} is not a valid member", absence.name));
    let has_symptom = SYMPTOMS.iter().any(|it| message.contains(it));
    let guard = if is_deliberate { GUARD_LINES } else { 0 };
    let near = frame.line.saturating_sub(guard)..=frame.line;
    if near.contains(&absence.at.line) {
        return is_deliberate || has_symptom || (is_named && !absence.name.is_empty());
    }
    let holder = assigned_name(line(absence.at.line));
    let is_used = |name| near.flat_map(|it| words(line(it))).any(|word| word == name);
    (is_deliberate || has_symptom) && holder.is_some_and(is_used)
}

fn words(line: &str) -> impl DoubleEndedIterator<Item = &str> {
    let pieces = line.split(|it: char| !it.is_alphanumeric() && it != '_');
    pieces.filter(|it| !it.is_empty())
}

/// `map`, of `local map: Model? = …` or `self.map = …`.
fn assigned_name(line: &str) -> Option<&str> {
    let (target, _) = line.split_once('=')?;
    words(target.split(':').next()?).next_back()
}
