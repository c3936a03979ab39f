//! Handing a part's physics to a player. With no physics that changes nothing, but it can be refused.
//!
//! Who owns a part depends on its assembly and on distance, so asking for that is not simulated.

use super::Behaviour;
use crate::{Call, InstanceId, Outcome, Raise, Side};

pub const BEHAVIOURS: &[Behaviour] = &[Behaviour {
    methods: &[
        ("CanSetNetworkOwnership", |call, id| {
            match refusal(call, id)? {
                Some(why) => call.give((false, why)),
                None => call.give(true),
            }
        }),
        ("SetNetworkOwner", |call, id| {
            call.optional_instance(1)?;
            set(call, id)
        }),
        ("SetNetworkOwnershipAuto", set),
    ],
    ..Behaviour::of("BasePart")
}];

fn set(call: Call, id: InstanceId) -> Outcome {
    match refusal(call, id)? {
        Some(why) => Err(why.into()),
        None => call.give(()),
    }
}

fn refusal(call: Call, id: InstanceId) -> Result<Option<&'static str>, Raise> {
    let engine = call.engine;
    let workspace = engine.service("Workspace");
    let is_in_workspace = engine.store.borrow().contains(workspace, id);
    Ok(if engine.side != Side::Server {
        Some("Network Ownership API can only be called from the Server.")
    } else if !is_in_workspace {
        Some("Can only call Network Ownership API on a part that is descendent of Workspace")
    } else if engine.get(id, "Anchored")?.is_true() {
        Some(
            "Network Ownership API cannot be called on Anchored parts or parts welded to Anchored parts.",
        )
    } else {
        None
    })
}
