//! Learning from fault-free visits how a game behaves, so that it can be judged with no spec.
//!
//! Its seeds are fixed, so every range of seeds is judged alike.

mod actions;
mod boot;
mod norms;
mod past;
mod products;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use conductor_engine::{Control, Frame, Place, ScriptError, StoreId};
use conductor_project::Game;

use self::{boot::Boot, past::Past};
pub use self::{norms::Norm, products::Product};
use crate::{
    cast::{self, LEAD},
    extension::{self, Entry},
    facts::{self, Facts},
    run::{Take, perform},
    story::{Action, Step, Story},
    trace::{History, Trace, seconds},
};

/// How long the first visit lasts, in seconds, and how often it is looked at in each.
const FIRST_VISIT: u32 = 15;
const LOOKS: u32 = 4;

/// A character comes after 0.4 s.
const SHORTEST_LOAD: f64 = 0.5;

/// Times are in seconds.
pub struct Survey {
    pub place: Arc<Place>,
    pub is_learning: bool,
    pub boot: Boot,
    pub own: Vec<Entry>,
    pub has_client_code: bool,
    /// It gives a player something, or reads their data.
    pub serves_players: bool,
    /// What a player gets or saves depends on their client.
    pub needs_clients: bool,
    /// From joining to having all that a player gets, and from leaving to the first write.
    pub load: f64,
    pub save_lag: f64,
    /// The names of the keys that the game reads for a player.
    pub records: BTreeSet<String>,
    pub keeps_ordered_records: bool,
    /// The key that holds the `JobId` of a player's server while they play, and only then.
    pub lock_with_job: Option<(StoreId, String)>,
    /// What a new player has after one idle visit.
    pub defaults: Facts,
    pub past: Past,
    pub norms: BTreeMap<String, Norm>,
    /// Each shown value that is saved, with the fact that holds it.
    pub mirrors: Vec<(String, String)>,
    /// After joining: the first save during a visit, and the first progress of an idle player.
    pub autosave: Option<f64>,
    pub idle_progress: Option<f64>,
    pub controls: Vec<Control>,
    /// Those that make saved progress, and the game's own.
    pub actions: Vec<Action>,
    pub receipt_handlers: Vec<Frame>,
    pub products: Vec<Product>,
    /// The first uncaught error of an idle visit, which may be why a scenario finds nothing to do.
    pub error: Option<ScriptError>,
}

impl Survey {
    /// The inner error is a fault in the game's own actions, invariants or scenarios.
    pub fn of(place: Arc<Place>) -> mlua::Result<Result<Self, ScriptError>> {
        let boot = Boot::of(&place)?;
        let own = match extension::discover(&place, boot.seconds)? {
            Ok(own) => own,
            Err(fault) => return Ok(Err(fault)),
        };
        let mut survey = Self {
            is_learning: true,
            has_client_code: false,
            needs_clients: false,
            serves_players: false,
            load: SHORTEST_LOAD,
            save_lag: 0.0,
            records: BTreeSet::new(),
            keeps_ordered_records: false,
            lock_with_job: None,
            defaults: Facts::new(),
            past: Past::default(),
            norms: BTreeMap::new(),
            mirrors: Vec::new(),
            autosave: None,
            idle_progress: None,
            controls: Vec::new(),
            actions: Vec::new(),
            receipt_handlers: Vec::new(),
            products: Vec::new(),
            error: None,
            place,
            boot,
            own,
        };
        let first = survey.watch_newcomer()?;
        survey.make_past(&first)?;
        survey.learn_norms()?;
        if let Some(fault) = survey.find_actions()? {
            return Ok(Err(fault));
        }
        survey.find_products()?;
        survey.is_learning = false;
        Ok(Ok(survey))
    }

    pub fn game(&self) -> &Arc<Game> {
        self.place.game()
    }

    fn run(&self, story: &Story) -> mlua::Result<Trace> {
        perform(self, story, Take::default())
    }

    /// One visit, in which the player does `steps` once their data has loaded.
    fn visit(&self, steps: impl IntoIterator<Item = Step>) -> Story {
        let mut story = Story::new(self.has_past());
        story.arrive(LEAD, 0).then(steps).depart(LEAD);
        story
    }

    fn history<'a>(&self, trace: &'a Trace) -> History<'a> {
        trace.history(LEAD, &self.records)
    }

    /// What the player showed as they last left, and what is saved for them at the end.
    fn outcome(&self, trace: &Trace) -> Facts {
        let mut facts = self.history(trace).last().clone();
        facts.extend(
            trace
                .visits
                .last()
                .into_iter()
                .flat_map(|it| it.shown().clone()),
        );
        facts
    }

    pub fn has_past(&self) -> bool {
        !self.past.entries.is_empty()
    }

    fn watch_newcomer(&mut self) -> mlua::Result<Trace> {
        let mut story = Story::new(false);
        let look = [Step::Wait(1.0 / f64::from(LOOKS)), Step::Look(LEAD)];
        story.then([Step::Join(LEAD, 0)]);
        story.then((0..FIRST_VISIT * LOOKS).flat_map(|_| look.clone()));
        story.then([Step::Leave(LEAD), Step::Wait(FIRST_VISIT.into())]);
        let has_clients = true;
        let trace = perform(
            self,
            &story,
            Take {
                has_clients,
                ..Take::default()
            },
        )?;
        self.note_records(&trace);
        self.has_client_code = trace.has_client_code;
        self.defaults = self.outcome(&trace);
        self.needs_clients =
            self.has_client_code && self.outcome(&self.run(&story)?) != self.defaults;
        let mut sites = trace.visits.iter().flat_map(|it| it.sites.values());
        self.serves_players = sites.any(|it| !it.is_empty()) || !self.records.is_empty();
        self.receipt_handlers.clone_from(&trace.receipt_handlers);
        self.error = trace.errors.first().map(|it| it.1.clone());
        let anonymous = |it: &Control| Control {
            path: LEAD.anonymise(&it.path),
            ..*it
        };
        self.controls = trace.controls.iter().map(anonymous).collect();
        self.note_times(&trace);
        Ok(trace)
    }

    fn note_records(&mut self, trace: &Trace) {
        let entries = trace.entries();
        for trip in trace
            .trips
            .iter()
            .filter(|it| !it.request.is_write || it.request.method == "IncrementAsync")
        {
            let (Some(store), key) = (&trip.request.store, &trip.request.key) else {
                continue;
            };
            let name = facts::record_name(LEAD, store, key);
            let mut inside = Facts::new();
            let held = entries
                .iter()
                .filter(|it| it.store == *store && it.key == *key);
            held.for_each(|it| facts::add_saved(&mut inside, LEAD, it));
            if (cast::is_personal(&name) || !inside.is_empty()) && !name.contains(facts::PURCHASE) {
                self.keeps_ordered_records |= store.is_ordered;
                self.boot
                    .chores
                    .retain(|it| (&it.0, &it.1) != (&store.name, key));
                self.records.insert(name);
            }
        }
        let job = trace.jobs.get(&0).map_or("", String::as_str);
        let names_job = |it: &conductor_engine::Entry| {
            it.json
                .iter()
                .chain(&it.metadata)
                .any(|it| it.contains(job))
        };
        let mut written = trace
            .trips
            .iter()
            .filter_map(|it| Some(&it.written.as_ref()?.1));
        let lock = written.find(|it| names_job(it) && cast::is_personal(&LEAD.anonymise(&it.key)));
        let lock = lock.filter(|_| !entries.iter().any(names_job));
        self.lock_with_job = lock.map(|it| (it.store.clone(), LEAD.anonymise(&it.key)));
    }

    fn note_times(&mut self, trace: &Trace) {
        let Some(visit) = trace.visits.first() else {
            return;
        };
        let has_all = |facts: &Facts| visit.shown().keys().all(|it| facts.contains_key(it));
        let complete = visit.looks.iter().find(|it| has_all(&it.1)).map(|it| it.0);
        let mut first_reads = BTreeMap::new();
        let trips: Vec<_> = trace.trips_of(LEAD, &self.records).collect();
        for trip in trips.iter().filter(|it| seconds(it.sent) < visit.left) {
            let read = first_reads.entry((&trip.request.store, &trip.request.key));
            read.or_insert(seconds(trip.answered.unwrap_or(trip.sent)));
        }
        let times = first_reads.into_values().chain(complete);
        let mut leaving = trips.iter().map(|it| seconds(it.sent) - visit.left + 0.1);
        let save_lag = leaving.find(|it| *it >= 0.0).unwrap_or_default();
        self.load = times.fold(SHORTEST_LOAD, |load, it| load.max(it - visit.joined));
        self.save_lag = save_lag + 0.1;
    }
}
