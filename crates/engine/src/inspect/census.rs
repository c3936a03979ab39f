//! What a side keeps alive: connections, threads, instances, and Players who have left.
//!
//! The engine never frees an instance, so its collector cannot tell. This walks the heap as Roblox's
//! would. What hangs only on a departed Player or character counts as gone with it.

use std::{collections::VecDeque, ffi::c_void};

use mlua::{Function, Table, Thread, Value};
use rustc_hash::FxHashSet;

use super::{
    Site,
    provenance::{Provenance, definition_of},
};
use crate::{
    Engine, Frame, InstanceId,
    signal::{Handler, SignalId},
};

#[derive(Debug, Default)]
pub struct Census {
    /// Each with its event's name, and where it was made.
    pub connections: Vec<(String, Site)>,
    /// Where each waits.
    pub threads: Vec<Site>,
    /// Each that a script has placed in the game, with its full name.
    pub instances: Vec<(String, Site)>,
    pub holds: Vec<Hold>,
}

/// One reference to a Player who has left, by the shortest chain.
#[derive(Debug)]
pub struct Hold {
    pub player: String,
    pub chain: Vec<Hop>,
}

#[derive(Debug, Clone)]
pub enum Hop {
    /// What a module returned, with its name and its file.
    Module(String, String),
    /// A handler or callback, with its event's name.
    Handler(String, Site),
    Thread(Site),
    /// A variable that this function uses.
    Variable(String, Frame),
    Field(String),
    /// The value at a key that is no name.
    Item,
    Key,
    Metatable,
}

struct Walk<'a> {
    engine: &'a Engine,
    census: Census,
    /// Each with the one before it.
    hops: Vec<(Option<usize>, Hop)>,
    open: VecDeque<(usize, Value)>,
    seen: FxHashSet<*const c_void>,
}

impl Engine {
    /// It needs [`Engine::keep_provenance`], and [`crate::Place::for_inspection`] to name variables.
    pub fn census(&self) -> Census {
        let mut walk = Walk {
            engine: self,
            census: Census::default(),
            hops: Vec::new(),
            open: VecDeque::new(),
            seen: FxHashSet::default(),
        };
        walk.add_roots();
        while let Some((at, value)) = walk.open.pop_front() {
            match &value {
                Value::Table(table) => walk.table(at, table),
                Value::Function(function) => walk.function(at, function),
                Value::Thread(thread) => walk.thread(at, thread),
                _ => (self.instance_in(&value).into_iter())
                    .for_each(|id| walk.instance(Some(at), id)),
            }
        }
        for (id, site) in self.state::<Provenance>().placings.borrow().iter() {
            if self.is_in_game(*id) {
                (walk.census.instances).push((self.full_name(*id), site.clone()));
            }
        }
        walk.census
    }

    /// Whether it is a departed Player or an old character, or under one.
    fn is_departed(&self, id: InstanceId) -> bool {
        let top = self.store.borrow().lineage(id).last().unwrap_or(id);
        self.class_of(top).name == "Player" || self.child_of_class(top, "Humanoid").is_some()
    }
}

impl Walk<'_> {
    fn add_roots(&mut self) {
        let engine = self.engine;
        let mut modules = engine.module_results();
        modules.sort_by_key(|it| it.0);
        for (id, value) in modules.into_iter().filter(|it| !engine.is_departed(it.0)) {
            let store = engine.store.borrow();
            let file = store[id]
                .origin
                .map(|it| engine.place.game().origin(it).file);
            let hop = Hop::Module(store[id].name().to_owned(), file.unwrap_or_default());
            self.reach(None, value, || hop);
        }
        for name in ["_G", "shared"] {
            let table = engine.lua().globals().get(name).unwrap_or_default();
            self.reach(None, table, || Hop::Field(name.to_owned()));
        }
        let (mut of_instances, mut held) = (FxHashSet::default(), FxHashSet::default());
        let count = engine.store.borrow().len() as u64;
        for id in (0..count).map(InstanceId::from_payload) {
            let store = engine.store.borrow();
            let Some(extras) = &store[id].extras else {
                continue;
            };
            of_instances.extend(extras.signals.iter().map(|it| it.1.0));
            match store.contains(engine.game(), id) {
                true => self.instance(None, id),
                false => held.extend(extras.child_waiters.iter().flat_map(|it| it.1.waiters())),
            }
        }
        for signal in engine.signals.ids() {
            if !of_instances.contains(&signal.0) {
                self.signal(None, signal);
            }
            let handlers = engine.signals.handlers(signal).into_iter();
            held.extend(handlers.filter_map(|(_, handler)| match &*handler {
                Handler::Wait(parked) => Some(parked.thread().to_pointer()),
                _ => None,
            }));
        }
        for function in engine.bound_to_close() {
            self.handler(None, "BindToClose", None, function);
        }
        // One that has called `coroutine.yield` lives only as long as something refers to it.
        for (thread, call) in engine.vm.suspended_handles() {
            if call != "yield" && !held.contains(&thread.to_pointer()) {
                let hop = Hop::Thread(engine.frames_of(&thread).into());
                self.reach(None, Value::Thread(thread), || hop);
            }
        }
    }

    fn reach(&mut self, from: Option<usize>, value: Value, hop: impl FnOnce() -> Hop) {
        let engine = self.engine;
        let is_followed = match &value {
            Value::Table(_) | Value::Function(_) | Value::Thread(_) => true,
            _ => match engine.instance_in(&value) {
                Some(id) if self.is_gone(&value) => return self.hold(from, hop(), id),
                Some(id) => !engine.is_in_game(id) && !engine.is_departed(id),
                None => false,
            },
        };
        if is_followed && self.seen.insert(value.to_pointer()) {
            self.open.push_back((self.hops.len(), value));
            self.hops.push((from, hop()));
        }
    }

    fn is_gone(&self, value: &Value) -> bool {
        let engine = self.engine;
        let id = value.is_userdata().then(|| engine.instance_in(value));
        let is_gone = |id| engine.class_of(id).name == "Player" && !engine.is_in_game(id);
        id.flatten().is_some_and(is_gone)
    }

    fn hold(&mut self, from: Option<usize>, last: Hop, player: InstanceId) {
        let earlier = std::iter::successors(from, |at| self.hops[*at].0);
        let mut chain = vec![last];
        chain.extend(earlier.map(|at| self.hops[at].1.clone()));
        chain.reverse();
        let player = self.engine.full_name(player);
        self.census.holds.push(Hold { player, chain });
    }

    fn table(&mut self, at: usize, table: &Table) {
        let metatable = table.metatable();
        let mode = (metatable.as_ref()).and_then(|it| it.raw_get::<String>("__mode").ok());
        let mode = mode.unwrap_or_default();
        let _ = table.for_each(|key: Value, value: Value| {
            let hop = || match &key {
                Value::String(name) => Hop::Field(name.to_string_lossy()),
                _ => Hop::Item,
            };
            // Whatever is filed under a departed Player is part of the same fault.
            if !mode.contains('v') && (mode.contains('k') || !self.is_gone(&key)) {
                self.reach(Some(at), value, hop);
            }
            if !mode.contains('k') {
                self.reach(Some(at), key, || Hop::Key);
            }
            Ok(())
        });
        if let Some(metatable) = metatable {
            self.reach(Some(at), Value::Table(metatable), || Hop::Metatable);
        }
    }

    fn function(&mut self, at: usize, function: &Function) {
        let Some(frame) = definition_of(function) else {
            return;
        };
        let mut variables = self.engine.vm.named_upvalues(function);
        let globals = function.environment().map(Value::Table);
        variables.extend(globals.map(|it| ("its globals".to_owned(), it)));
        for (name, value) in variables {
            self.reach(Some(at), value, || Hop::Variable(name, frame.clone()));
        }
    }

    fn thread(&mut self, at: usize, thread: &Thread) {
        let frames = self.engine.frames_of(thread);
        if frames.is_empty() || self.engine.has_lost_its_script(thread) {
            return;
        }
        self.census.threads.push(frames.into());
        for (frame, name, value) in self.engine.vm.variables_of(thread) {
            self.reach(Some(at), value, || Hop::Variable(name, frame));
        }
    }

    fn instance(&mut self, from: Option<usize>, id: InstanceId) {
        let store = self.engine.store.borrow();
        let Some(extras) = &store[id].extras else {
            return;
        };
        for (_, signal) in &extras.signals {
            self.signal(from, *signal);
        }
        for (name, function) in &extras.callbacks {
            self.handler(from, name, None, function.clone());
        }
    }

    fn signal(&mut self, from: Option<usize>, signal: SignalId) {
        let (engine, mut sites) = (self.engine, Vec::new());
        for (connection, handler) in engine.signals.handlers(signal) {
            match &*handler {
                Handler::Always(function, _) | Handler::Once(function, _) => {
                    let (name, site) = (engine.signals.name(signal), engine.site_of(connection));
                    let site = self.handler(from, &name, site, function.clone());
                    // Outside the game, a signal's first connection is only part of whatever holds it.
                    if from.is_none() || sites.contains(&site) {
                        self.census.connections.push((name.to_string(), site));
                    } else {
                        sites.push(site);
                    }
                }
                Handler::Wait(parked) => {
                    let hop = || Hop::Thread(engine.frames_of(parked.thread()).into());
                    self.reach(from, Value::Thread(parked.thread().clone()), hop);
                }
            }
        }
    }

    /// Gives the site that it goes by.
    fn handler(
        &mut self,
        from: Option<usize>,
        name: &str,
        site: Option<Site>,
        function: Function,
    ) -> Site {
        let site = site.unwrap_or_else(|| definition_of(&function).into_iter().collect());
        let hop = || Hop::Handler(name.to_owned(), site.clone());
        self.reach(from, Value::Function(function), hop);
        site
    }
}
