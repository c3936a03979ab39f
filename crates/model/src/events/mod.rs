//! The events of a game, each with the code that fires it and the code that listens.

mod knit;
mod remotes;
mod schemas;

use conductor_diagnostic::Location;
use conductor_project::NodeId;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::{
    Program, Script, Sides, Topic,
    flow::trace::{Touch, Trace},
    is_tooling,
    receipts::{self, ReceiptWriter},
};

pub use schemas::{Message, Protocol};

#[derive(Debug, Serialize, Deserialize)]
pub struct Event {
    /// A remote's name, `Service.Signal`, or a schema's `Scope.Event`.
    pub name: String,
    pub kind: EventKind,
    pub declared: Option<Location>,
    /// In the order of the scripts and of their text.
    pub ends: Vec<End>,
    /// Every use of it was followed, so `ends` lacks none.
    pub is_followed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum EventKind {
    Remote,
    KnitSignal,
    SchemaEvent,
    SchemaFunction,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Act {
    Fires,
    Listens,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct End {
    pub script: NodeId,
    /// The offset of the member that is used, such as `FireClient`.
    pub at: usize,
    pub act: Act,
    /// Where the messages that it sends or hears come from.
    pub from: Sides,
    /// Otherwise the code may be using another event.
    pub is_certain: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Events {
    pub all: Vec<Event>,
    /// The code that sets `ProcessReceipt`, which the same trace finds.
    pub receipt_writers: Vec<ReceiptWriter>,
    /// Those of schemas that each script surely uses.
    used: FxHashMap<NodeId, Vec<usize>>,
}

impl Event {
    pub fn is_in_schema(&self) -> bool {
        matches!(
            self.kind,
            EventKind::SchemaEvent | EventKind::SchemaFunction
        )
    }
}

impl Events {
    /// The events that a script names, each once, sorted.
    pub fn of<'a>(&'a self, script: &'a Script) -> Vec<&'a str> {
        let used = self.used.get(&script.node).into_iter().flatten();
        let mut names = script.mentioned(Topic::Event);
        names.extend(used.map(|it| self.all[*it].name.as_str()));
        names.sort_unstable();
        names.dedup();
        names
    }
}

impl Program<'_> {
    pub fn events(&self, protocols: &[Protocol]) -> Events {
        let mut trace = Trace::new(self);
        let remotes = remotes::seed(self, &mut trace);
        let signals = knit::seed(self, &mut trace);
        let messages = schemas::seed(self, &mut trace, protocols);
        // Seeded last, it is followed first, and so before the steps can run out.
        let market = receipts::seed(self, &mut trace);
        trace.run();
        spread_losses(&mut trace);
        let mut events = remotes.events(self, &trace);
        events.extend(signals.iter().map(|it| it.event(self, &trace)));
        events.extend(messages.iter().map(|it| it.event(self, &trace)));
        let mut used: FxHashMap<NodeId, Vec<usize>> = FxHashMap::default();
        for (index, event) in events.iter_mut().enumerate() {
            event
                .ends
                .sort_by_key(|it| (it.script, it.at, !it.is_certain));
            event.ends.dedup_by_key(|it| (it.script, it.at, it.from));
            for end in event
                .ends
                .iter()
                .filter(|it| it.is_certain && event.is_in_schema())
            {
                used.entry(end.script).or_default().push(index);
            }
        }
        Events {
            all: events,
            receipt_writers: market.map_or(Vec::new(), |it| self.receipt_writers(&trace, it)),
            used,
        }
    }

    /// A spec or a story may stand in for an end, but is not one.
    fn end(&self, touch: &Touch, act: Act, from: Sides) -> End {
        let script = self.scripts[touch.script].node;
        let is_certain = touch.is_certain && !is_tooling(&self.game.tree, script);
        End {
            script,
            at: touch.at as usize,
            act,
            from,
            is_certain,
        }
    }
}

/// Whatever a lost folder, service or scope holds is lost with it.
fn spread_losses(trace: &mut Trace) {
    let mut lost: Vec<usize> = (0..trace.things.len())
        .filter(|it| trace.things[*it].is_lost)
        .collect();
    while let Some(thing) = lost.pop() {
        let children: Vec<usize> = trace.things[thing].children.values().copied().collect();
        lost.extend(
            children
                .into_iter()
                .filter(|it| !std::mem::replace(&mut trace.things[*it].is_lost, true)),
        );
    }
}
