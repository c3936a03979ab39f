//! Particles and trails. Nothing draws them, and no script can see what they have emitted.

use super::Behaviour;

pub const BEHAVIOURS: &[Behaviour] = &[
    Behaviour {
        methods: &[
            ("Clear", |call, _| call.give(())),
            ("Emit", |call, _| {
                call.give(call.optional_number(1).map(drop)?)
            }),
        ],
        ..Behaviour::of("ParticleEmitter")
    },
    Behaviour {
        methods: &[("Clear", |call, _| call.give(()))],
        ..Behaviour::of("Trail")
    },
];
