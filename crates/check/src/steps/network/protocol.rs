//! What the model of a game's code needs to know of a schema.

use conductor_model::{Act, EventKind, Message, Protocol, Sides};
use conductor_net::{
    Reading,
    api::{Target, Verb},
    model::{Name, Side},
};

const FIRES: [Verb; 5] = [
    Verb::Fire,
    Verb::FireAll,
    Verb::FireList,
    Verb::FireExcept,
    Verb::Invoke,
];
const LISTENS: [Verb; 3] = [Verb::On, Verb::Iter, Verb::Next];

pub fn of(reading: &Reading) -> Protocol {
    let schema = &reading.schema;
    let verbs = FIRES
        .map(|it| (it, Act::Fires))
        .into_iter()
        .chain(LISTENS.map(|it| (it, Act::Listens)));
    let message = |name: &Name, kind, from| Message {
        path: name.path.clone(),
        location: name.location.clone(),
        kind,
        from: if from == Side::Server {
            Sides::SERVER
        } else {
            Sides::CLIENT
        },
    };
    let events = schema
        .events
        .iter()
        .map(|it| message(&it.name, EventKind::SchemaEvent, it.from));
    let functions = schema
        .functions
        .iter()
        .map(|it| message(&it.name, EventKind::SchemaFunction, Side::Client));
    let modules = reading
        .outputs
        .iter()
        .filter(|it| !it.is_typescript && it.target != Target::Types);
    Protocol {
        modules: modules.map(|it| it.path.clone()).collect(),
        messages: events.chain(functions).collect(),
        methods: verbs
            .map(|(verb, act)| (verb.name(schema.options.casing), act))
            .collect(),
    }
}
