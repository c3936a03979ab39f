//! A script's source, and whether it is enabled.

use super::{Behaviour, Link};
use crate::{Engine, InstanceId, Raise, instance::Stored};

const SOURCE: &[Link] = &[Link::view(
    "Source",
    |engine, id| Ok((*engine.source_of(id)).into()),
    |engine, id, source| engine.keep(id, "Source", source),
)];

pub const BEHAVIOURS: &[Behaviour] = &[
    Behaviour {
        links: &[
            Link::adjusted("Disabled", |engine, id, value| {
                set(engine, id, "Disabled", value)
            }),
            Link::adjusted("RunContext", |engine, id, value| {
                set(engine, id, "RunContext", value)
            }),
            Link::view(
                "Enabled",
                |engine, id| Ok((!engine.get(id, "Disabled")?.is_true()).into()),
                |engine, id, enabled| engine.set(id, "Disabled", !enabled.is_true()),
            ),
        ],
        replicated: Some(|engine, id, property, _| restart(engine, id, property)),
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

fn set(engine: &Engine, id: InstanceId, property: &str, value: Stored) -> Result<(), Raise> {
    if engine.get(id, property)? != value {
        engine.keep(id, property, value)?;
        restart(engine, id, property);
    }
    Ok(())
}

/// A client may see only the end of a script's being disabled and enabled again.
fn restart(engine: &Engine, id: InstanceId, property: &str) {
    if matches!(property, "Disabled" | "RunContext") {
        engine.stop_script(id);
        engine.review_scripts(id);
    }
}
