//! The events and functions of network schemas, as the game reaches them through their modules.

use conductor_diagnostic::Location;
use serde::Serialize;

use super::{Act, Event, EventKind};
use crate::{
    Program, Sides,
    flow::{
        Name, Source,
        trace::{Grade, Trace},
    },
};

#[derive(Serialize)]
pub struct Protocol {
    /// The files of the server's module and of the client's.
    pub modules: Vec<String>,
    pub messages: Vec<Message>,
    /// Of all events and functions, in the schema's casing.
    pub methods: Vec<(&'static str, Act)>,
}

/// An event or a function.
#[derive(Serialize)]
pub struct Message {
    /// Its scopes, then its name.
    pub path: Vec<String>,
    pub location: Location,
    pub kind: EventKind,
    pub from: Sides,
}

pub struct Seeded<'a> {
    message: &'a Message,
    methods: &'a [(&'static str, Act)],
    thing: usize,
    /// Otherwise the code at one end may be in another place's project.
    has_both_modules: bool,
}

pub fn seed<'a>(
    program: &Program,
    trace: &mut Trace,
    protocols: &'a [Protocol],
) -> Vec<Seeded<'a>> {
    let mut seeded = Vec::new();
    for protocol in protocols {
        let root = trace.add_thing();
        let modules: Vec<_> = protocol
            .modules
            .iter()
            .filter_map(|it| program.game.node_at(it))
            .collect();
        for message in &protocol.messages {
            let thing = message.path.iter().fold(root, |outer, part| {
                let name = Name::of(part);
                trace.things[outer]
                    .children
                    .get(&name)
                    .copied()
                    .unwrap_or_else(|| {
                        let thing = trace.add_thing();
                        trace.things[outer].children.insert(name, thing);
                        // A module may also come by a way that cannot be followed, such as a loader.
                        if outer == root {
                            trace.seed(Source::Field(name), thing, Grade::Guess, |_| true);
                        }
                        thing
                    })
            });
            seeded.push(Seeded {
                message,
                methods: &protocol.methods,
                thing,
                has_both_modules: modules.len() == 2,
            });
        }
        modules
            .into_iter()
            .for_each(|module| trace.seed_module(module, root));
    }
    seeded
}

impl Seeded<'_> {
    pub fn event(&self, program: &Program, trace: &Trace) -> Event {
        let (message, thing) = (self.message, &trace.things[self.thing]);
        let ends = thing.touches.iter().filter_map(|touch| {
            let (_, act) = self
                .methods
                .iter()
                .find(|it| Name::of(it.0) == touch.member)?;
            Some(program.end(touch, *act, message.from))
        });
        Event {
            name: message.path.join("."),
            kind: message.kind,
            declared: Some(message.location.clone()),
            ends: ends.collect(),
            is_followed: self.has_both_modules && !thing.is_lost,
        }
    }
}
