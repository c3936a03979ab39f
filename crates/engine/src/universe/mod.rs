//! What Roblox keeps for a whole game, outside any one server.

use std::{
    any::{Any, TypeId},
    cell::{OnceCell, RefCell},
    rc::{Rc, Weak},
};

use rustc_hash::FxHashMap;

use crate::{Clock, Engine, Side};

/// Stores, messages, purchases and badges. The servers that share it must share its clock.
pub struct Universe {
    pub(crate) clock: Rc<Clock>,
    pub(crate) chance: RefCell<fastrand::Rng>,
    servers: RefCell<Vec<Weak<Engine>>>,
    states: RefCell<FxHashMap<TypeId, Rc<dyn Any>>>,
}

#[derive(Default)]
struct Membership(OnceCell<Rc<Universe>>);

impl Universe {
    pub fn new(clock: Rc<Clock>, seed: u64) -> Rc<Self> {
        Rc::new(Self {
            clock,
            chance: RefCell::new(fastrand::Rng::with_seed(seed)),
            servers: RefCell::default(),
            states: RefCell::default(),
        })
    }

    /// Makes a server or a client part of this game, before any of its scripts run.
    pub(crate) fn admit(self: &Rc<Self>, engine: &Engine) {
        engine.state::<Membership>().0.get_or_init(|| self.clone());
        if engine.side == Side::Server {
            self.servers.borrow_mut().push(engine.this.clone());
        }
    }

    /// Those that still run, oldest first.
    pub(crate) fn servers(&self) -> Vec<Rc<Engine>> {
        let servers = self.servers.borrow();
        let alive = servers.iter().filter_map(Weak::upgrade);
        alive.filter(|it| !it.is_stopped()).collect()
    }

    /// What one service keeps for itself, made when it is first asked for.
    pub(crate) fn state<T: Default + 'static>(&self) -> Rc<T> {
        let mut states = self.states.borrow_mut();
        let state = states.entry(TypeId::of::<T>());
        let state = state.or_insert_with(|| Rc::new(T::default())).clone();
        state.downcast().expect("a state is keyed by its type")
    }
}

impl Engine {
    /// An engine that no world has admitted is alone in a universe of its own.
    pub fn universe(&self) -> Rc<Universe> {
        let membership = self.state::<Membership>();
        if membership.0.get().is_none() {
            Universe::new(self.clock.clone(), self.settings.seed).admit(self);
        }
        membership.0.get().expect("`admit` sets it").clone()
    }
}
