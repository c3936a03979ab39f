//! A clock and a source of chance, and the sides that share them.

use std::{rc::Rc, sync::Arc, time::Duration};

use crate::{Clock, Engine, Place};

/// How the error ends that a server gets for using a member of the client's.
pub const CLIENT_ONLY: &str = "can only be used from local scripts";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Server,
    Client,
}

/// When a signal's handlers run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum SignalMode {
    /// At the next resumption point, as in a place that Studio has made.
    #[default]
    Deferred,
    /// Before the code that fired the signal goes on.
    Immediate,
    /// Deferred for changes of ancestry, and otherwise immediate.
    AncestryDeferred,
}

impl SignalMode {
    pub fn name(self) -> &'static str {
        match self {
            Self::Deferred => "deferred",
            Self::Immediate => "immediate",
            Self::AncestryDeferred => "ancestry-deferred",
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Settings {
    pub seed: u64,
    /// In place of the place's own.
    pub signals: Option<SignalMode>,
    /// The real time for which scripts may keep one frame from ending.
    pub time_limit: Duration,
    /// In bytes, for each side.
    pub memory_limit: usize,
    /// Worlds that run at once with one seed need different lanes, or the addresses that `tostring`
    /// shows depend on which began first.
    pub lane: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            seed: 0,
            signals: None,
            time_limit: Duration::from_secs(10),
            memory_limit: 1 << 30,
            lane: 0,
        }
    }
}

/// It stays on the thread that made it. Worlds share nothing but their [`Place`].
pub struct World {
    settings: Settings,
    clock: Rc<Clock>,
    seeds: fastrand::Rng,
    sides: Vec<Rc<Engine>>,
}

impl World {
    pub fn new(settings: Settings) -> Self {
        Self {
            clock: Rc::new(Clock::new()),
            seeds: fastrand::Rng::with_seed(settings.seed),
            sides: Vec::new(),
            settings,
        }
    }

    /// Adds a side with a VM and a copy of the place of its own. It starts no script.
    pub fn add_side(&mut self, place: &Arc<Place>, side: Side) -> mlua::Result<Rc<Engine>> {
        let settings = Settings {
            seed: self.seeds.u64(..),
            ..self.settings
        };
        let engine = Engine::new(place.clone(), side, self.clock.clone(), settings)?;
        self.sides.push(engine.clone());
        Ok(engine)
    }

    /// Runs the next frame in which anything happens, unless there is none up to the frame `last`.
    pub fn step(&self, last: u64) -> bool {
        let next = self
            .sides
            .iter()
            .filter_map(|it| it.next_busy_frame())
            .min();
        let Some(frame) = next.filter(|frame| *frame <= last) else {
            return false;
        };
        self.clock.move_to(frame);
        self.sides.iter().for_each(|side| side.run_frame());
        true
    }
}
