//! ReplicatedFirst. A client that draws nothing has no loading screen to remove.

use super::Behaviour;

pub const BEHAVIOURS: &[Behaviour] = &[Behaviour {
    methods: &[("RemoveDefaultLoadingScreen", |call, _| call.give(()))],
    ..Behaviour::of("ReplicatedFirst")
}];
