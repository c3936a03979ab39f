//! Debris, which destroys an instance later.

use super::Behaviour;
use crate::{Call, Flow, InstanceId, Outcome, Phase, scheduler::frames_of_wait};

/// In seconds.
const LIFETIME: f64 = 10.0;

pub const BEHAVIOURS: &[Behaviour] = &[Behaviour {
    methods: &[("AddItem", add_item)],
    ..Behaviour::of("Debris")
}];

fn add_item(call: Call, _: InstanceId) -> Outcome {
    let item = call.optional_instance(1)?;
    let frames = frames_of_wait(call.optional_number(2)?.unwrap_or(LIFETIME));
    call.engine
        .after(frames, Phase::LegacyWaits, move |engine| {
            // An instance that cannot be destroyed stays, and there is no caller left to tell.
            let _ = item.map(|item| engine.destroy(item));
        });
    Ok(Flow::Return)
}
