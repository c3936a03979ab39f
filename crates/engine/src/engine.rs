//! One side of a world, and all that it holds.

use std::{
    cell::{OnceCell, RefCell},
    rc::{Rc, Weak},
    sync::Arc,
};

use mlua::{Function, Lua, Value};

use crate::{
    Clock, InstanceId, Place, Settings, Side, SignalMode, globals,
    instance::{Listening, Store},
    limits::Limits,
    log::Log,
    scheduler::Scheduler,
    signal::Signals,
    startup::Startup,
    states::States,
    threads::Supervision,
    vm::{Tag, Vm},
};

/// Scripts can re-enter the engine from almost anywhere, so no cell stays borrowed while one runs.
pub struct Engine {
    pub(crate) this: Weak<Self>,
    pub(crate) place: Arc<Place>,
    pub(crate) side: Side,
    pub(crate) settings: Settings,
    pub(crate) signal_mode: SignalMode,
    pub(crate) clock: Rc<Clock>,
    pub(crate) chance: RefCell<fastrand::Rng>,
    pub(crate) store: RefCell<Store>,
    pub(crate) listening: Listening,
    pub(crate) signals: Signals,
    pub(crate) scheduler: Scheduler,
    pub(crate) supervision: Supervision,
    pub(crate) startup: Startup,
    pub(crate) limits: Limits,
    pub(crate) log: RefCell<Log>,
    /// `game` and RunService.
    roots: OnceCell<(InstanceId, InstanceId)>,
    states: States,
    pub(crate) vm: Vm,
}

impl Engine {
    /// One that `will_join` a server starts with empty services, which that server fills.
    pub(crate) fn new(
        place: Arc<Place>,
        side: Side,
        clock: Rc<Clock>,
        settings: Settings,
        will_join: bool,
    ) -> mlua::Result<Rc<Self>> {
        let vm = Vm::new(settings.seed.wrapping_add(settings.lane))?;
        let engine = Rc::new_cyclic(|this| Self {
            this: this.clone(),
            signal_mode: settings.signals.or(place.signal_mode()).unwrap_or_default(),
            chance: RefCell::new(fastrand::Rng::with_seed(settings.seed)),
            store: RefCell::default(),
            listening: Listening::default(),
            signals: Signals::default(),
            scheduler: Scheduler::default(),
            supervision: Supervision::default(),
            startup: Startup::default(),
            limits: Limits::default(),
            log: RefCell::default(),
            roots: OnceCell::new(),
            states: States::default(),
            vm,
            place,
            side,
            settings,
            clock,
        });
        let game = engine.build_tree(will_join);
        let run_service = engine.provide(game, "RunService");
        engine.roots.get_or_init(|| (game, run_service));
        engine.restore_saved(will_join);
        globals::install(&engine)?;
        engine.enforce_limits();
        Ok(engine)
    }

    pub fn lua(&self) -> &Lua {
        &self.vm.lua
    }

    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    pub(crate) fn game(&self) -> InstanceId {
        self.roots.get().expect("`new` sets the roots").0
    }

    pub(crate) fn run_service(&self) -> InstanceId {
        self.roots.get().expect("`new` sets the roots").1
    }

    /// What one class's behaviour keeps for itself, made when it is first asked for.
    pub(crate) fn state<T: Default + 'static>(&self) -> Rc<T> {
        self.states.get()
    }

    pub fn text_value(&self, text: &str) -> Value {
        (self.lua().create_string(text)).map_or(Value::Nil, Value::String)
    }

    pub(crate) fn define_userdata(
        &self,
        tag: Tag,
        type_name: &str,
        metamethods: impl IntoIterator<Item = (&'static str, Function)>,
    ) -> mlua::Result<()> {
        let metatable = self.lua().create_table_from(metamethods)?;
        metatable.set("__type", type_name)?;
        metatable.set("__metatable", "The metatable is locked")?;
        metatable.set_readonly(true);
        self.vm.set_metatable(tag, metatable);
        Ok(())
    }
}
