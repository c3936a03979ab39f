//! Classes that need no more than the starting values which Rojo's database lacks.

use super::Behaviour;
use crate::{InstanceId, instance::Stored};

pub const BEHAVIOURS: &[Behaviour] = &[
    Behaviour {
        // No one joins, so the list is empty in truth.
        methods: &[("GetPlayers", |call, _| call.give(Vec::<InstanceId>::new()))],
        defaults: &[("LocalPlayer", || Stored::Nil)],
        ..Behaviour::of("Players")
    },
    Behaviour {
        defaults: &[("LocalTransparencyModifier", || 0.0.into())],
        ..Behaviour::of("Decal")
    },
    Behaviour {
        defaults: &[("Enabled", || true.into())],
        ..Behaviour::of("WeldConstraint")
    },
];
