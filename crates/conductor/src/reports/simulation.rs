//! What `conductor simulate` prints.

use std::{fmt::Write, ops::Range};

use conductor_diagnostic::{
    Diagnostic, Status, counted,
    human::{self, DIM, GREEN, RED, YELLOW, inert},
    json,
};
use conductor_simulate::{Finding, Outcome};
use serde_json::{Value, json};

use crate::output::Exit;

pub struct Report {
    pub seeds: Range<u64>,
    /// The words of the command, without its scenarios and seeds.
    pub command: Vec<String>,
    pub outcomes: Vec<Outcome>,
    pub notes: Vec<String>,
    /// Why nothing could be run.
    pub refusal: Option<Diagnostic>,
    pub exit: Exit,
}

/// Double quotes are the only ones that every shell has.
fn quoted(word: &str) -> String {
    let is_plain = |it: char| it.is_alphanumeric() || "-_./:\\".contains(it);
    match word.chars().all(is_plain) {
        true => word.to_owned(),
        false if word.contains(['"', '$', '`']) => format!("'{}'", word.replace('\'', r"'\''")),
        false => format!("\"{word}\""),
    }
}

impl Report {
    fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.outcomes.iter().flat_map(|it| &it.findings)
    }

    fn replay(&self, finding: &Finding) -> String {
        let start = Vec::from_iter(self.command.iter().map(|it| quoted(it))).join(" ");
        let (scenario, seed) = (quoted(&finding.diagnostic.rule), finding.seed);
        format!("{start} --scenario {scenario} --seed {seed}")
    }

    pub fn human(&self) -> String {
        let (mut out, total) = (String::new(), self.seeds.end - self.seeds.start);
        for finding in self.findings() {
            out += &human::diagnostic(&finding.diagnostic);
            for moment in &finding.timeline {
                let (seconds, text) = (moment.seconds, inert(&moment.text));
                let _ = writeln!(out, "  {DIM}{seconds:>7.2} s{DIM:#}  {text}");
            }
            let (replay, hits) = (inert(&self.replay(finding)), finding.hits);
            let seeds = counted(total as usize, "seed");
            let _ = writeln!(
                out,
                "  replay: {replay}\n  {DIM}seen in {hits} of {seeds}{DIM:#}\n"
            );
        }
        let widths = self.outcomes.iter().map(|it| it.name.chars().count());
        let width = widths.max().unwrap_or_default();
        for outcome in &self.outcomes {
            let runs = format!(
                "{}, {} ms",
                counted(outcome.runs as usize, "seed"),
                outcome.ms
            );
            let detail = inert(outcome.reason.as_deref().unwrap_or(&runs));
            out += &human::step(
                &format!("{:<width$}", inert(&outcome.name)),
                outcome.status,
                &detail,
            );
        }
        out.push('\n');
        for note in &self.notes {
            let _ = writeln!(out, "{DIM}{}{DIM:#}", inert(note));
        }
        let skipped = self
            .outcomes
            .iter()
            .filter(|it| it.status == Status::Skipped);
        let (found, skipped) = (self.findings().count(), skipped.count());
        let (style, word) = match (self.exit, skipped) {
            (Exit::Findings, _) => (RED, "Failed"),
            (_, 0) => (GREEN, "Passed"),
            _ => (YELLOW, "Incomplete"),
        };
        let skips = (skipped > 0).then(|| format!(", {} skipped", counted(skipped, "scenario")));
        let (found, skips) = (counted(found, "finding"), skips.unwrap_or_default());
        let seeds = match total {
            1 => format!("Seed {}", self.seeds.start),
            _ => format!("Seeds {} to {}", self.seeds.start, self.seeds.end - 1),
        };
        let _ = writeln!(
            out,
            "{style}{word}: {found}{skips}.{style:#} {DIM}{seeds}{DIM:#}"
        );
        out
    }

    pub fn json(&self) -> String {
        let step = |it: &Outcome| {
            let mut step =
                json!({ "name": it.name, "status": it.status, "ms": it.ms, "runs": it.runs });
            if let Some(reason) = &it.reason {
                step["reason"] = reason.as_str().into();
            }
            step
        };
        let diagnostic = |finding: &Finding| {
            let mut object = json!(json::diagnostic(&finding.diagnostic));
            let moments = finding.timeline.iter();
            let moments = moments.map(
                |it| json!({ "seconds": (it.seconds * 100.0).round() / 100.0, "event": it.text }),
            );
            object["timeline"] = Value::from_iter(moments);
            object["seed"] = finding.seed.into();
            object["hits"] = finding.hits.into();
            object["replay"] = self.replay(finding).into();
            object
        };
        let refusal = self.refusal.iter().map(|it| json!(json::diagnostic(it)));
        let object = json!({
            "ok": self.exit == Exit::Success,
            "notes": self.notes,
            "steps": Value::from_iter(self.outcomes.iter().map(step)),
            "diagnostics": Value::from_iter(self.findings().map(diagnostic).chain(refusal)),
        });
        format!("{object}\n")
    }
}
