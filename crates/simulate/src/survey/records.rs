//! Which keys hold a player's data, how they are locked, and how long loading and saving take.

use std::collections::BTreeMap;

use conductor_engine::{Entry, Trip};

use super::Survey;
use crate::{
    cast::{LEAD, is_personal},
    facts::{self, Facts, PURCHASE},
    trace::{Trace, seconds},
};

/// In seconds, beyond the latest write that was seen.
const LAG_MARGIN: f64 = 0.3;

impl Survey {
    /// A key that is only ever written, such as a leaderboard's, is a copy and not the record.
    pub(super) fn note_records(&mut self, trace: &Trace) {
        let entries = trace.entries();
        let reads = |it: &&Trip| !it.request.is_write || it.request.method == "IncrementAsync";
        for request in trace.trips.iter().filter(reads).map(|it| &it.request) {
            let (Some(store), key) = (&request.store, &request.key) else {
                continue;
            };
            let (name, mut inside) = (facts::record_name(LEAD, store, key), Facts::new());
            if let Some(entry) = entries
                .iter()
                .find(|it| (&it.store, &it.key) == (store, key))
            {
                facts::add_saved(&mut inside, LEAD, entry);
            }
            if (is_personal(&name) || !inside.is_empty()) && !name.contains(PURCHASE) {
                self.keeps_ordered_records |= store.is_ordered;
                self.boot.chores.remove(&(store.name.clone(), key.clone()));
                self.records.insert(name);
            }
        }
    }

    pub(super) fn note_lock(&mut self, trace: &Trace) {
        let job = trace.jobs.get(&0).map_or("", String::as_str);
        let names_job = |it: &Entry| {
            it.json
                .iter()
                .chain(&it.metadata)
                .any(|it| it.contains(job))
        };
        let is_lock = |it: &&Entry| names_job(it) && is_personal(&LEAD.anonymise(&it.key));
        let mut written = trace
            .trips
            .iter()
            .filter_map(|it| Some(&it.written.as_ref()?.1));
        if !trace.entries().iter().any(names_job) {
            let lock = written.find(is_lock);
            self.lock_with_job = lock.map(|it| (it.store.clone(), LEAD.anonymise(&it.key)));
        }
    }

    pub(super) fn note_load(&mut self, trace: &Trace) {
        let visit = &trace.visits[0];
        let has_all = |facts: &Facts| visit.shown().keys().all(|it| facts.contains_key(it));
        let complete = visit.looks.iter().find(|it| has_all(&it.1)).map(|it| it.0);
        let mut first_answers = BTreeMap::new();
        let trips = trace.trips_of(LEAD, &self.records);
        for trip in trips.filter(|it| !it.request.is_write && seconds(it.sent) < visit.left - 0.1) {
            let answer = first_answers.entry((&trip.request.store, &trip.request.key));
            answer.or_insert(seconds(trip.answered.unwrap_or(trip.sent)));
        }
        let times = first_answers.into_values().chain(complete);
        self.load = times.fold(self.load, |load, it| load.max(it - visit.joined));
    }

    /// ProfileService, for one, waits seven seconds between two writes to a key.
    pub(super) fn note_save_lag(&mut self, trace: &Trace) {
        let left = trace.visits[0].left;
        let sent = trace
            .trips_of(LEAD, &self.records)
            .map(|it| seconds(it.sent));
        let first = sent.filter(|it| *it > left - 0.1).reduce(f64::min);
        self.save_lag = self.save_lag.max(first.unwrap_or(left) - left + LAG_MARGIN);
    }
}
