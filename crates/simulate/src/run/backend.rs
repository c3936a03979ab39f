//! The faults that are in force in a run.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    rc::Rc,
};

use conductor_engine::{Engine, Fate, Request, Universe};

use crate::fault::Fault;

#[derive(Default)]
pub struct Backend {
    /// Each with the time at which it ends.
    active: RefCell<Vec<(Fault, f64)>>,
    /// Those that a game's own scenario has yet to ask for.
    held_back: RefCell<Vec<Fault>>,
    servers: RefCell<BTreeMap<String, usize>>,
    /// When a fault first and last failed a request, and how many it has hit in any way.
    outage: Cell<Option<(f64, f64)>>,
    pub strikes: Cell<u32>,
}

impl Backend {
    pub fn install(universe: &Universe) -> Rc<Self> {
        let backend = Rc::new(Self::default());
        let judge = backend.clone();
        universe.keep_trips();
        universe.set_faults(move |engine, request| judge.fate(engine, request));
        backend
    }

    pub fn name_server(&self, job: String, index: usize) {
        self.servers.borrow_mut().insert(job, index);
    }

    pub fn disturb(&self, fault: Fault, now: f64) {
        self.active.borrow_mut().push((fault, now + fault.seconds));
    }

    pub fn heal(&self) {
        self.active.take();
    }

    pub fn hold_back(&self) {
        let faults = self.active.take().into_iter().map(|it| it.0);
        self.held_back.replace(faults.collect());
    }

    pub fn release(&self, now: f64, is_wanted: impl Fn(&Fault) -> bool) {
        let held_back = self.held_back.borrow();
        (held_back.iter().filter(|it| is_wanted(it))).for_each(|it| self.disturb(*it, now));
    }

    /// For how many seconds requests have failed, if any has.
    pub fn outage(&self) -> Option<f64> {
        self.outage.get().map(|(first, last)| last - first)
    }

    fn fate(&self, engine: &Engine, request: &Request) -> Fate {
        let (now, mut active) = (engine.clock().elapsed(), self.active.borrow_mut());
        active.retain(|(_, end)| now < *end);
        let server = self.servers.borrow().get(&engine.job_id()).copied();
        let Some(fate) = active
            .iter_mut()
            .find_map(|it| it.0.strike(server, request))
        else {
            return Fate::Normal;
        };
        self.strikes.update(|count| count + 1);
        if !matches!(fate, Fate::Delayed(_)) {
            (self.outage).update(|known| Some((known.map_or(now, |it| it.0), now)));
        }
        fate
    }
}
