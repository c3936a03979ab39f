//! Which line made each connection, placed each instance and last set each value.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use mlua::Function;
use rustc_hash::FxHashMap;

use crate::{Engine, Frame, InstanceId, instance::Key, network::Aspect, signal::ConnectionId};

/// A script's call stack, innermost first. It is empty for what the engine did by itself.
pub type Site = Rc<[Frame]>;

#[derive(Default)]
pub(super) struct Provenance {
    connections: RefCell<FxHashMap<(u32, u32), Site>>,
    kicks: RefCell<FxHashMap<InstanceId, Site>>,
    pub placings: RefCell<BTreeMap<InstanceId, Site>>,
    /// By the attribute's name, or none for a value object's value.
    pub changes: RefCell<FxHashMap<(InstanceId, Option<String>), Site>>,
}

/// The line on which a Luau function begins.
pub(crate) fn definition_of(function: &Function) -> Option<Frame> {
    let info = function.info();
    (info.what != "C").then_some(Frame {
        file: info.source?.strip_prefix('=')?.to_owned(),
        line: info.line_defined?,
        function: info.name,
    })
}

impl Engine {
    /// Sites are known only for what happens after this.
    pub fn keep_provenance(&self) {
        if !self.listening.provenance.replace(true) {
            let hook = |engine: &Engine, id, _| engine.note_placing(id);
            self.listening.moves.borrow_mut().insert(0, hook);
        }
    }

    fn note_placing(&self, id: InstanceId) {
        let provenance = self.state::<Provenance>();
        let frames = self.parent_of(id).map(|_| self.vm.frames());
        let mut placings = provenance.placings.borrow_mut();
        match frames {
            None => drop(placings.remove(&id)),
            Some(frames) if frames.is_empty() => {}
            Some(frames) => drop(placings.insert(id, frames.into())),
        }
    }

    #[inline(never)]
    pub(crate) fn note_change(&self, id: InstanceId, aspect: Aspect) {
        let name = match aspect {
            Aspect::Attribute(name) => Some(name),
            Aspect::Property(_) if self.class_of(id).is_a("ValueBase") => None,
            _ => return,
        };
        let (provenance, site) = (self.state::<Provenance>(), self.vm.frames().into());
        provenance.changes.borrow_mut().insert((id, name), site);
    }

    pub(crate) fn note_connection(&self, ConnectionId(signal, key): ConnectionId) {
        if self.listening.provenance.get() {
            let (provenance, site) = (self.state::<Provenance>(), self.vm.frames().into());
            (provenance.connections.borrow_mut()).insert((signal.0, key), site);
        }
    }

    pub(crate) fn note_kick(&self, player: InstanceId) {
        let (provenance, site) = (self.state::<Provenance>(), self.vm.frames().into());
        provenance.kicks.borrow_mut().entry(player).or_insert(site);
    }

    pub fn kick_site(&self, player: InstanceId) -> Site {
        let provenance = self.state::<Provenance>();
        let kicks = provenance.kicks.borrow();
        kicks.get(&player).cloned().unwrap_or_default()
    }

    pub(super) fn site_of(&self, ConnectionId(signal, key): ConnectionId) -> Option<Site> {
        let provenance = self.state::<Provenance>();
        let connections = provenance.connections.borrow();
        connections.get(&(signal.0, key)).cloned()
    }

    /// Where each live connection to `Players.PlayerAdded` or `Players.ChildAdded` was made.
    pub fn join_listeners(&self) -> Vec<Site> {
        let heard = |name| self.heard(self.service("Players"), &Key::Event(name));
        let signals = ["PlayerAdded", "ChildAdded"].into_iter().filter_map(heard);
        let connections = signals.flat_map(|it| self.signals.handlers(it));
        connections.filter_map(|it| self.site_of(it.0)).collect()
    }
}
