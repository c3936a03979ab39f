//! A script's source, and whether it is enabled.

use super::{Behaviour, Link};

const SOURCE: &[Link] = &[Link::view(
    "Source",
    |engine, id| Ok((*engine.source_of(id)).into()),
    |engine, id, source| engine.keep(id, "Source", source),
)];

pub const BEHAVIOURS: &[Behaviour] = &[
    Behaviour {
        links: &[Link::view(
            "Enabled",
            |engine, id| Ok((!engine.get(id, "Disabled")?.is_true()).into()),
            |engine, id, enabled| engine.set(id, "Disabled", !enabled.is_true()),
        )],
        ..Behaviour::of("BaseScript")
    },
    Behaviour {
        links: SOURCE,
        ..Behaviour::of("ModuleScript")
    },
    Behaviour {
        links: SOURCE,
        ..Behaviour::of("Script")
    },
];
