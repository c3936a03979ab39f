//! Classes that need no more than the starting values which Rojo's database lacks.

use super::Behaviour;

pub const BEHAVIOURS: &[Behaviour] = &[
    Behaviour {
        defaults: &[("LocalTransparencyModifier", || 0.0.into())],
        ..Behaviour::of("Decal")
    },
    Behaviour {
        defaults: &[("Enabled", || true.into())],
        ..Behaviour::of("WeldConstraint")
    },
];
