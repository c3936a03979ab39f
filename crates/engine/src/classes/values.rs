//! Value objects, whose `Changed` passes the new value and ignores all other properties.

use super::Behaviour;
use crate::{Engine, InstanceId};

pub const BEHAVIOURS: &[Behaviour] = &[Behaviour {
    name: Some("Value"),
    changed: Some(changed),
    ..Behaviour::of("ValueBase")
}];

fn changed(engine: &Engine, id: InstanceId, property: &'static str) {
    if property == "Value"
        && let Ok(value) = engine.get(id, property)
    {
        engine.fire_event(id, "Changed", || vec![engine.stored_value(&value)]);
    }
}
