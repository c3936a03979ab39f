//! How each fact behaves when nothing goes wrong, and so how far it may rightly differ.

use std::collections::{BTreeMap, BTreeSet};

use conductor_engine::Datum;

use super::Survey;
use crate::{
    cast::{LEAD, User},
    facts::{Facts, LENGTH, amount, is_number},
    run::{Take, perform},
    story::{Step, Story},
    trace::{History, Trace},
};

/// In seconds. It outlasts the usual five minutes between two autosaves.
pub const LONG_STAY: u32 = 330;
const SHORT_STAY: f64 = 1.0;

/// How long after the boot the players of each short visit come.
const OFFSETS: [f64; 3] = [0.0, 3.4, 27.7];

/// For a fact that grows with time and shows nowhere, the seconds' worth that one step may be.
const UNSEEN_PERIOD: f64 = 30.0;

#[derive(Debug, Clone, Copy, Default)]
pub struct Norm {
    /// Whether it is there, or its text, differs between like visits or with time.
    pub is_erratic: bool,
    /// How far its number differs between like visits.
    pub spread: f64,
    /// How fast it changes for an idle player, a second, and in steps of what size.
    pub rate: f64,
    pub step: f64,
    /// What one short visit adds to it.
    pub gain: f64,
    /// Some save has lowered it, or raised it.
    pub falls: bool,
    pub rises: bool,
    /// One of the game's own actions lowers it.
    pub is_spent: bool,
    /// It is saved while the player is on a server, and only then.
    pub is_lock: bool,
}

impl Norm {
    /// Its number depends on chance, or on when the player came.
    pub fn wanders(self) -> bool {
        self.spread > 0.0 && self.rate == 0.0
    }
}

impl Survey {
    pub fn norm(&self, path: &str) -> Norm {
        self.norms.get(path).copied().unwrap_or_default()
    }

    fn norm_mut(&mut self, path: &str) -> &mut Norm {
        self.norms.entry(path.to_owned()).or_default()
    }

    /// Whether a saved fact is one that only ever grows.
    pub fn is_progress(&self, path: &str) -> bool {
        let norm = self.norm(path);
        // Unless it was kept when raised, a number that moves with time may yet wrap, as experience does.
        let is_steady = (norm.spread == 0.0 && norm.rate == 0.0) || path.ends_with(LENGTH);
        let grows = norm.rises && !norm.is_erratic && is_steady;
        !norm.falls && (grows || self.past.raised.iter().any(|it| it == path))
    }

    pub fn progress(&self) -> impl Iterator<Item = &String> {
        self.norms.keys().filter(|it| self.is_progress(it))
    }

    /// Saved texts that a veteran has and a new player lacks, for records that cannot be read.
    pub fn opaque_progress(&self) -> impl Iterator<Item = &String> {
        let differs = |(path, it): &(&String, &Datum)| {
            matches!(it, Datum::Text(_))
                && self.defaults.get(*path).is_some_and(|first| first != *it)
        };
        let is_only_sign = self.past.raised.is_empty();
        (self
            .past
            .facts
            .iter()
            .filter(move |it| is_only_sign && differs(it)))
        .map(|it| it.0)
    }

    pub(super) fn note_saves(&mut self, history: &History) {
        for (before, save) in history.changes() {
            for path in before.keys().chain(save.facts.keys()) {
                let change = amount(&save.facts, path) - amount(before, path);
                let norm = self.norm_mut(path);
                norm.falls |= change < 0.0;
                norm.rises |= change > 0.0 && !before.is_empty() && is_number(&save.facts, path);
            }
        }
    }

    pub(super) fn learn_norms(&mut self) -> mlua::Result<()> {
        (self.norms).extend(
            self.past
                .raised
                .iter()
                .map(|it| (it.clone(), Norm::default())),
        );
        let mut short = self.compare_visits(false)?;
        if self.has_past() {
            short = self.compare_visits(true)?;
        }
        let look = [Step::Look(LEAD), Step::Wait(1.0)];
        let looks = look.iter().cycle().take(2 * LONG_STAY as usize).cloned();
        let long = self.run(&self.visit(looks))?;
        self.note_long_stay(&long, &short[0]);
        let mut mirrors = std::mem::take(&mut self.mirrors);
        mirrors.retain(|(shown, saved)| {
            short.iter().any(|it| it.get(shown) == it.get(saved))
                || (self.norm(shown).rate > 0.0 && self.norm(saved).rate > 0.0)
        });
        for (shown, saved) in &mirrors {
            let (shown_norm, saved_norm) = (self.norm(shown), self.norm(saved));
            self.norm_mut(saved).step = shown_norm.step.min(saved_norm.step);
            self.norm_mut(shown).gain = saved_norm.gain;
        }
        self.mirrors = mirrors;
        self.find_idle_progress(&short[0])
    }

    /// Gives the outcome of each.
    fn compare_visits(&mut self, has_past: bool) -> mlua::Result<Vec<Facts>> {
        let (users, mut outcomes, mut locks) = ([LEAD, User(2)], Vec::new(), Vec::new());
        for (offset, seed) in OFFSETS.into_iter().zip(0..) {
            let mut story = Story::new(has_past);
            story.then([Step::Start(0), Step::Until(self.boot.seconds + offset)]);
            story
                .then(users.map(|it| Step::Join(it, 0)))
                .then(users.map(Step::Load));
            story
                .then([Step::Wait(SHORT_STAY)])
                .then(users.map(Step::Leave))
                .then([Step::Quiet]);
            let trace = perform(
                self,
                &story,
                Take {
                    seed,
                    ..Take::default()
                },
            )?;
            self.note_save_lag(&trace);
            for visit in &trace.visits {
                let history = trace.history(visit.user, &self.records);
                let (during, after) = (history.at(visit.left - 0.1), history.last());
                let is_lock = |path: &&String| {
                    amount(during, path) != 0.0
                        && amount(after, path) == 0.0
                        && amount(&history.first, path) == 0.0
                };
                locks.push(BTreeSet::from_iter(during.keys().filter(is_lock).cloned()));
                for path in after.keys().filter(|_| has_past) {
                    let (gain, norm) = (
                        amount(after, path) - amount(&history.first, path),
                        self.norm_mut(path),
                    );
                    norm.gain = norm.gain.max(gain);
                }
                outcomes.push(
                    after
                        .clone()
                        .into_iter()
                        .chain(visit.shown().clone())
                        .collect(),
                );
                self.note_saves(&history);
            }
        }
        let always = locks.into_iter().reduce(|a, b| &a & &b).unwrap_or_default();
        always
            .iter()
            .for_each(|it| self.norm_mut(it).is_lock = true);
        self.note_differences(&outcomes);
        Ok(outcomes)
    }

    fn note_differences(&mut self, outcomes: &[Facts]) {
        for path in BTreeSet::from_iter(outcomes.iter().flat_map(Facts::keys)) {
            let amounts = || outcomes.iter().map(|it| amount(it, path));
            let spread = amounts().fold(f64::MIN, f64::max) - amounts().fold(f64::MAX, f64::min);
            let is_alike = |it: &Facts| it.get(path) == outcomes[0].get(path);
            let norm = self.norm_mut(path);
            match outcomes.iter().all(|it| is_number(it, path)) {
                true => norm.spread = norm.spread.max(spread),
                false => norm.is_erratic |= !outcomes.iter().all(is_alike),
            }
        }
    }

    fn note_long_stay(&mut self, trace: &Trace, short: &Facts) {
        let (history, visit, long) = (self.history(trace), &trace.visits[0], self.outcome(trace));
        self.note_saves(&history);
        let settled = visit.loaded.unwrap_or(visit.joined) + 1.5;
        let autosave = history
            .saves
            .iter()
            .find(|it| (settled..visit.left - 1.0).contains(&it.at));
        self.autosave = autosave.map(|it| it.at - visit.joined);
        // The largest step of each shown number, and how far it went in all.
        let mut motion: BTreeMap<&String, (f64, f64)> = BTreeMap::new();
        for [(_, before), (_, after)] in visit.looks.array_windows() {
            for path in before
                .keys()
                .chain(after.keys())
                .filter(|it| before.get(*it) != after.get(*it))
            {
                let change = (amount(after, path) - amount(before, path)).abs();
                let (step, total) = motion.entry(path).or_default();
                (*step, *total) = (step.max(change), *total + change / 2.0);
                self.norm_mut(path).is_erratic |=
                    !(is_number(before, path) && is_number(after, path));
            }
        }
        for path in short
            .keys()
            .chain(long.keys())
            .filter(|it| short.get(*it) != long.get(*it))
        {
            let change = (amount(&long, path) - amount(short, path)).abs();
            let norm = self.norm_mut(path);
            norm.is_erratic |= !(is_number(short, path) && is_number(&long, path));
            if change > norm.spread && !visit.shown().contains_key(path) {
                norm.rate = change / f64::from(LONG_STAY);
                norm.step = norm.rate * UNSEEN_PERIOD;
            }
        }
        for (path, (step, total)) in motion {
            let norm = self.norm_mut(path);
            (norm.step, norm.rate) = (step, total / f64::from(LONG_STAY));
        }
    }

    fn find_idle_progress(&mut self, short: &Facts) -> mlua::Result<()> {
        let timed: Vec<_> = self
            .progress()
            .filter(|it| self.norm(it).rate > 0.0)
            .cloned()
            .collect();
        if timed.is_empty() {
            return Ok(());
        }
        self.idle_progress = Some(LONG_STAY.into());
        for stay in [3.0, 12.0, 35.0, 65.0, 125.0] {
            let outcome = self.outcome(&self.run(&self.visit([Step::Wait(stay)]))?);
            if timed
                .iter()
                .any(|it| amount(&outcome, it) > amount(short, it))
            {
                self.idle_progress = Some(stay);
                break;
            }
        }
        Ok(())
    }
}
