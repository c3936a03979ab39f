//! A journal of requests to the backend, and of what became of each.

use std::cell::{Cell, RefCell};

use super::{Fate, Request, StoreId, Universe};
use crate::Engine;

/// What a key holds.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    pub store: StoreId,
    pub key: String,
    /// `None` for a key that has been removed, or never had a value.
    pub json: Option<String>,
    pub metadata: Option<String>,
}

/// Its times are frames.
#[derive(Debug, Clone)]
pub struct Trip {
    /// The `JobId` of the side that made it.
    pub job: String,
    pub request: Request,
    pub fate: Fate,
    pub sent: u64,
    /// When it reached the backend, unless it was refused.
    pub arrived: Option<u64>,
    pub answered: Option<u64>,
    /// What it left in a data store's key, with the number of that write among all.
    pub written: Option<(u64, Entry)>,
}

#[derive(Default)]
struct Journal {
    is_kept: Cell<bool>,
    trips: RefCell<Vec<Trip>>,
}

/// A trip's place in the journal, if one is kept.
#[derive(Clone, Copy)]
pub(super) struct Ticket(Option<usize>);

impl Universe {
    pub fn keep_trips(&self) {
        self.state::<Journal>().is_kept.set(true);
    }

    /// In the order of their sending.
    pub fn with_trips<R>(&self, read: impl FnOnce(&[Trip]) -> R) -> R {
        read(&self.state::<Journal>().trips.borrow())
    }
}

impl Ticket {
    pub fn issue(engine: &Engine, request: &Request, fate: &Fate) -> Self {
        let journal = engine.universe().state::<Journal>();
        let mut trips = journal.trips.borrow_mut();
        Self(journal.is_kept.get().then(|| {
            trips.push(Trip {
                job: engine.job_id(),
                request: request.clone(),
                fate: fate.clone(),
                sent: engine.clock.frame(),
                arrived: None,
                answered: None,
                written: None,
            });
            trips.len() - 1
        }))
    }

    fn update(self, engine: &Engine, change: impl FnOnce(&mut Trip)) {
        if let Some(at) = self.0 {
            change(&mut engine.universe().state::<Journal>().trips.borrow_mut()[at]);
        }
    }

    /// Runs the backend's part of the request.
    pub fn arrive<T>(self, engine: &Engine, work: impl FnOnce(&Engine) -> T) -> T {
        let universe = engine.universe();
        let before = universe.write_count();
        let result = work(engine);
        self.update(engine, |trip| {
            let (count, store) = (universe.write_count(), trip.request.store.as_ref());
            trip.arrived = Some(engine.clock.frame());
            trip.written = (store.filter(|_| count > before))
                .map(|store| (count, universe.entry(store, &trip.request.key)));
        });
        result
    }

    pub fn answer(self, engine: &Engine) {
        self.update(engine, |trip| trip.answered = Some(engine.clock.frame()));
    }
}
