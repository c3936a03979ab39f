//! Letting time pass, until something has happened or will not.

use conductor_engine::{Fate, Trip};

use super::Run;
use crate::{
    cast::User,
    facts::{self, amount},
    fault::is_receipt,
    trace::{seconds, trips_of},
};

/// All of these are in seconds.
const POLL: f64 = 0.1;
const LONGEST_LOAD: f64 = 75.0;
const LONGEST_QUIET: f64 = 150.0;

/// How long the stores must be silent before a game is taken to have finished with them.
const BRIEF_SILENCE: f64 = 0.5;
const SILENCE_AFTER_FAILURE: f64 = 4.0;
const SILENCE_OF_A_LOCK: f64 = 11.0;
const PATIENT_SILENCE: f64 = 20.0;

impl Run<'_> {
    pub(super) fn wait(&mut self, seconds: f64) {
        let (end, stride) = (self.now() + seconds, (seconds / 20.0).max(0.5));
        // In parts, so that the timeline has about the right time for a kick or an error.
        while self.now() + stride < end {
            self.world.run_for(stride);
            self.catch_up();
        }
        self.world.run_for((end - self.now()).max(0.0));
        self.catch_up();
    }

    /// Says whether `is_done` came to hold within the limit.
    pub(super) fn wait_for(&mut self, limit: f64, is_done: impl Fn(&Self) -> bool) -> bool {
        let start = self.now();
        while !is_done(self) {
            let waited = self.now() - start;
            if waited >= limit {
                return false;
            }
            // A long wait need not end on the dot.
            self.wait(POLL.max(waited / 20.0));
        }
        true
    }

    fn concerns_players(&self, trip: &Trip) -> bool {
        let request = &trip.request;
        let is_data = match &request.store {
            Some(store) => !store.is_ordered || self.survey.keeps_ordered_records,
            None => request.service == "MemoryStoreService" || is_receipt(request),
        };
        let mut chores = self.survey.boot.chores.iter();
        is_data && !chores.any(|(target, key)| *target == request.target && *key == request.key)
    }

    /// For how long no request has been under way, counted from `since` at the earliest.
    fn silence(&self, since: f64) -> Option<f64> {
        let is_lost = |trip: &Trip| {
            let host = self.trace.jobs.iter().find(|it| *it.1 == trip.job);
            trip.fate == Fate::Delayed(f64::INFINITY)
                || host.is_some_and(|it| self.hosts[it.0].server.engine().is_stopped())
        };
        let last = self.world.universe().with_trips(|trips| {
            let mut trips = trips.iter().filter(|it| self.concerns_players(it));
            trips.try_fold(since, |last, trip| match trip.answered {
                Some(frame) => Some(last.max(seconds(frame))),
                None => is_lost(trip).then_some(last),
            })
        });
        last.map(|it| self.now() - it)
    }

    fn enough_silence(&self) -> f64 {
        match (self.take.is_patient, self.backend.outage()) {
            // A game that doubles its pause at each failure waits about as long again.
            (true, outage) => PATIENT_SILENCE + 1.5 * outage.unwrap_or_default().min(60.0),
            (false, Some(_)) => SILENCE_AFTER_FAILURE,
            (false, None) => BRIEF_SILENCE,
        }
    }

    pub(super) fn await_quiet(&mut self, ends_with_purchases: bool) {
        let (start, lag) = (self.now(), self.survey.save_lag);
        // Until the survey has ended, nothing says how long this game takes.
        let least = if self.survey.is_learning {
            SILENCE_OF_A_LOCK
        } else {
            0.0
        };
        let is_resolved = |run: &Self| {
            let purchases = run.world.universe().purchases();
            ends_with_purchases && purchases.iter().all(|it| it.is_resolved)
        };
        self.wait_for(LONGEST_QUIET, |run| match run.silence(start) {
            Some(_) if is_resolved(run) => true,
            Some(silence) => silence >= run.enough_silence().max(least) && run.now() - start >= lag,
            None => false,
        });
    }

    pub(super) fn await_strike(&mut self, limit: f64) {
        let before = self.backend.strikes.get();
        let start = self.now();
        while self.backend.strikes.get() == before && self.now() - start < limit {
            self.wait(POLL * 2.0);
        }
    }

    /// Whether the player can be seen to have their data. `None` if the game gives no sign of that.
    fn has_loaded(&self, user: User) -> Option<bool> {
        let (presence, past) = (self.present.get(&user)?, &self.survey.past);
        if self.story.has_past && !past.marks.is_empty() {
            let shown = facts::shown(user, &presence.belongings());
            return Some(
                past.marks
                    .iter()
                    .all(|(path, least)| amount(&shown, path) >= *least),
            );
        }
        let (store, key) = self.survey.lock_with_job.as_ref()?;
        let entry = self.world.universe().entry(store, &user.personalise(key));
        let text = entry.json.unwrap_or_default() + &entry.metadata.unwrap_or_default();
        let mut jobs = self.trace.jobs.iter();
        Some(jobs.all(|(index, job)| text.contains(job) == (*index == presence.host)))
    }

    /// When the call that began the player's load last returned. A game repeats it to wait for a lock.
    fn last_attempt(&self, user: User, joined: f64) -> Option<f64> {
        let job = &self.trace.visits[self.present[&user].visit].job;
        self.world.universe().with_trips(|trips| {
            let is_of_visit =
                |it: &&Trip| it.job == *job && seconds(it.sent) >= joined && !it.request.is_write;
            let mut reads = trips_of(trips, user, &self.survey.records).filter(is_of_visit);
            let first = reads.next()?;
            let last = reads.rfind(|it| it.request.site == first.request.site);
            last.unwrap_or(first).answered.map(seconds)
        })
    }

    pub(super) fn await_load(&mut self, user: User) {
        let Some(visit) = self.present.get(&user).map(|it| it.visit) else {
            return;
        };
        let joined = self.trace.visits[visit].joined;
        self.wait(joined + self.survey.load - self.now());
        let is_contested = self.trace.visits_of(user).len() > 1 && !self.take.is_calm;
        let is_over = self.wait_for(LONGEST_LOAD, |run| {
            let Some(silence) = run.silence(joined) else {
                return !run.present.contains_key(&user);
            };
            let needed = match run.has_loaded(user) {
                _ if !run.present.contains_key(&user) => 0.0,
                Some(true) if run.take.is_patient && run.survey.past.marks.is_empty() => {
                    PATIENT_SILENCE
                }
                Some(true) => POLL,
                None if !is_contested => run.enough_silence(),
                Some(false) | None => run.enough_silence().max(SILENCE_OF_A_LOCK),
            };
            silence >= needed
        });
        if self.present.contains_key(&user) && self.has_loaded(user).unwrap_or(is_over) {
            let last_answer = self.last_attempt(user, joined).unwrap_or(joined);
            let visit = &mut self.trace.visits[visit];
            (visit.loaded, visit.is_whole) = (Some(last_answer), true);
        }
    }
}
