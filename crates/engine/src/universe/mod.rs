//! What Roblox keeps for a whole game, outside any one server.

mod rates;
mod records;
mod requests;
mod trips;

use std::{
    cell::{OnceCell, RefCell},
    rc::{Rc, Weak},
};

use crate::{Clock, Engine, Side, classes::services::guid, states::States};

pub(crate) use rates::{Bucket, Window};
pub use records::StoreId;
pub(crate) use records::{Content, Version};
pub use requests::{Fate, Request};
pub use trips::{Entry, Trip};

/// Stores, messages, purchases and badges. The servers that share it must share its clock.
pub struct Universe {
    pub(crate) clock: Rc<Clock>,
    pub(crate) chance: RefCell<fastrand::Rng>,
    servers: RefCell<Vec<Weak<Engine>>>,
    states: States,
}

#[derive(Default)]
struct Membership(OnceCell<Rc<Universe>>);

impl Universe {
    pub fn new(clock: Rc<Clock>, seed: u64) -> Rc<Self> {
        Rc::new(Self {
            clock,
            chance: RefCell::new(fastrand::Rng::with_seed(seed)),
            servers: RefCell::default(),
            states: States::default(),
        })
    }

    /// Makes a server or a client part of this game, before any of its scripts run.
    pub(crate) fn admit(self: &Rc<Self>, engine: &Engine) {
        engine.state::<Membership>().0.get_or_init(|| self.clone());
        if engine.side == Side::Server {
            self.servers.borrow_mut().push(engine.this.clone());
            engine.take_job(&guid(&self.chance));
        }
    }

    /// Those that still run, oldest first.
    pub(crate) fn servers(&self) -> Vec<Rc<Engine>> {
        let servers = self.servers.borrow();
        let alive = servers.iter().filter_map(Weak::upgrade);
        alive.filter(|it| !it.is_stopped()).collect()
    }

    /// On all servers.
    pub(crate) fn user_count(&self) -> usize {
        self.servers().iter().map(|it| it.players().len()).sum()
    }

    /// What one service keeps for itself, made when it is first asked for.
    pub(crate) fn state<T: Default + 'static>(&self) -> Rc<T> {
        self.states.get()
    }
}

/// The user who owns the game. No numbered player has this id, so only a test makes one the owner.
pub(crate) const CREATOR_ID: i64 = 1_000_000_000;

impl Engine {
    /// Makes it part of one server of a published place. Games that see an id of 0 take themselves
    /// for unpublished, and swap their stores for mocks.
    pub(crate) fn take_job(&self, job: &str) {
        let _ = self.keep(self.game(), "JobId", job);
        let _ = self.keep(self.game(), "CreatorId", CREATOR_ID as f64);
        for id in ["GameId", "PlaceId", "PlaceVersion"] {
            let _ = self.keep(self.game(), id, 1.0);
        }
    }

    /// `game.JobId`, which tells the servers of a universe apart.
    pub fn job_id(&self) -> String {
        let job = self.kept_as(self.game(), "JobId");
        job.map_or_else(String::new, |it| {
            String::from_utf8_lossy(it.bytes()).into_owned()
        })
    }

    /// An engine that no world has admitted is alone in a universe of its own.
    pub fn universe(&self) -> Rc<Universe> {
        let membership = self.state::<Membership>();
        if membership.0.get().is_none() {
            Universe::new(self.clock.clone(), self.settings.seed).admit(self);
        }
        membership.0.get().expect("`admit` sets it").clone()
    }
}
