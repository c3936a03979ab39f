//! `UserSettings()`, which the stock Animate script of every rig in a place asks about flags.

use super::Behaviour;
use crate::{InstanceId, globals::Global};

pub const FUNCTIONS: &[Global] = &[("UserSettings", |call| {
    let engine = call.engine;
    let singleton = engine.state::<Singleton>();
    let id = *singleton.0.get_or_init(|| engine.create("UserSettings"));
    call.give(id)
})];

pub const BEHAVIOURS: &[Behaviour] = &[Behaviour {
    // The flags are Roblox's own, and off until it turns them on.
    methods: &[("IsUserFeatureEnabled", |call, _| {
        call.text(1)?;
        call.give(false)
    })],
    ..Behaviour::of("UserSettings")
}];

#[derive(Default)]
struct Singleton(std::cell::OnceCell<InstanceId>);
