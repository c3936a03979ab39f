//! Animator and AnimationTrack. No asset loads, so a track has no length and plays until stopped.

use std::cell::RefCell;

use crate::{
    Call, Engine, Flow, InstanceId, Outcome, Phase,
    classes::Behaviour,
    frames_of_wait,
    instance::{Key, Stored},
};

/// In seconds, unless a call gives its own.
const FADE: f64 = 0.1;

pub const BEHAVIOURS: &[Behaviour] = &[
    Behaviour {
        methods: &[
            ("GetPlayingAnimationTracks", playing),
            ("LoadAnimation", load),
        ],
        events: &["AnimationPlayed"],
        ..Behaviour::of("Animator")
    },
    holder("AnimationController"),
    holder("Humanoid"),
    Behaviour {
        methods: &[
            ("AdjustSpeed", |call, id| {
                call.give(
                    call.engine
                        .set(id, "Speed", call.optional_number(1)?.unwrap_or(1.0))?,
                )
            }),
            ("AdjustWeight", |call, id| {
                weigh(call, id, call.optional_number(1)?.unwrap_or(1.0))
            }),
            ("GetMarkerReachedSignal", |call, id| {
                let key = Key::Named("marker", call.text(1)?.into_owned().into());
                let member = || Some("AnimationTrack:GetMarkerReachedSignal".to_owned());
                call.give(call.engine.signal_of(id, key, member))
            }),
            ("Play", play),
            ("Stop", stop),
        ],
        defaults: &[
            ("IsPlaying", || false.into()),
            ("Length", || 0.0.into()),
            ("Looped", || false.into()),
            // `Enum.AnimationPriority.Action`.
            ("Priority", || Stored::item(2)),
            ("Speed", || 1.0.into()),
            ("TimePosition", || 0.0.into()),
            ("WeightCurrent", || 0.0.into()),
            ("WeightTarget", || 0.0.into()),
        ],
        events: &["Ended", "Stopped"],
        ..Behaviour::of("AnimationTrack")
    },
];

/// A class whose older methods pass on to the Animator under it.
const fn holder(class: &'static str) -> Behaviour {
    Behaviour {
        methods: &[
            ("GetPlayingAnimationTracks", |call, id| {
                playing(call, call.engine.provide(id, "Animator"))
            }),
            ("LoadAnimation", |call, id| {
                load(call, call.engine.provide(id, "Animator"))
            }),
        ],
        ..Behaviour::of(class)
    }
}

#[derive(Default)]
struct Playing(RefCell<Vec<InstanceId>>);

struct LoadedBy(InstanceId);

fn load(call: Call, animator: InstanceId) -> Outcome {
    let engine = call.engine;
    let animation = call
        .as_instance(1)
        .filter(|it| engine.class_of(*it).is_a("Animation"));
    let animation = animation.ok_or("LoadAnimation requires an Animation object")?;
    let properties = [
        ("Animation", Stored::Instance(animation)),
        ("Name", engine.get(animation, "Name")?),
    ];
    call.give(engine.back(
        engine.object("AnimationTrack", properties)?,
        LoadedBy(animator),
    ))
}

fn playing(call: Call, animator: InstanceId) -> Outcome {
    let playing = call.engine.backing_or_default::<Playing>(animator);
    call.give(playing.0.borrow().clone())
}

fn is_playing(engine: &Engine, id: InstanceId) -> bool {
    engine
        .kept_as(id, "IsPlaying")
        .is_some_and(|it| it.is_true())
}

fn weigh(call: Call, id: InstanceId, weight: f64) -> Outcome {
    call.engine.set(id, "WeightTarget", weight)?;
    call.give(call.engine.set(id, "WeightCurrent", weight)?)
}

fn play(call: Call, id: InstanceId) -> Outcome {
    let (engine, animator) = (call.engine, call.engine.backing::<LoadedBy>(id)?.0);
    engine.set(id, "Speed", call.optional_number(3)?.unwrap_or(1.0))?;
    if !is_playing(engine, id) {
        engine
            .backing_or_default::<Playing>(animator)
            .0
            .borrow_mut()
            .push(id);
        engine.set(id, "IsPlaying", true)?;
    }
    engine.fire_event(animator, "AnimationPlayed", || {
        vec![engine.instance_value(id)]
    });
    weigh(call, id, call.optional_number(2)?.unwrap_or(1.0))
}

fn stop(call: Call, id: InstanceId) -> Outcome {
    let (engine, animator) = (call.engine, call.engine.backing::<LoadedBy>(id)?.0);
    if !is_playing(engine, id) {
        return Ok(Flow::Return);
    }
    let fade = frames_of_wait(call.optional_number(1)?.unwrap_or(FADE));
    engine
        .backing_or_default::<Playing>(animator)
        .0
        .borrow_mut()
        .retain(|it| *it != id);
    engine.set(id, "IsPlaying", false)?;
    engine.fire_event(id, "Stopped", Vec::new);
    engine.after(fade, Phase::TaskWaits, move |engine| {
        if !is_playing(engine, id) {
            engine.fire_event(id, "Ended", Vec::new);
        }
    });
    weigh(call, id, 0.0)
}
