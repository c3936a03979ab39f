//! A Humanoid's body and what it wears. It never walks, as there is no physics.

use std::cell::Cell;

use conductor_datatypes::Vector3;
use mlua::Value;

use crate::{
    Call, Engine, Flow, InstanceId, Outcome, Phase, Raise,
    classes::{Behaviour, Link},
    frames_of_wait,
    instance::Stored,
};

/// Seconds after which `MoveTo` gives up.
const WALK_TIMEOUT: f64 = 8.0;

pub const BEHAVIOURS: &[Behaviour] = &[Behaviour {
    methods: &[
        ("AddAccessory", |call, id| {
            call.give(
                call.engine
                    .set_parent(call.instance(1)?, call.engine.parent_of(id))?,
            )
        }),
        ("ApplyDescription", apply),
        ("ApplyDescriptionAsync", apply),
        ("ApplyDescriptionReset", apply),
        ("ApplyDescriptionResetAsync", apply),
        ("GetAccessories", |call, id| {
            call.give(beside(call.engine, id, "Accessory"))
        }),
        ("GetAppliedDescription", |call, id| {
            call.give(
                call.engine
                    .clone_tree(call.engine.provide(id, "HumanoidDescription")),
            )
        }),
        ("MoveTo", move_to),
        ("RemoveAccessories", |call, id| {
            let mut worn = beside(call.engine, id, "Accessory").into_iter();
            call.give(worn.try_for_each(|it| call.engine.destroy(it))?)
        }),
    ],
    links: &[Link::computed("RootPart", |engine, id| {
        Ok(root_part(engine, id).into())
    })],
    defaults: &[
        ("CameraOffset", || Vector3::ZERO.into()),
        ("Jump", || false.into()),
        ("MoveDirection", || Vector3::ZERO.into()),
        ("PlatformStand", || false.into()),
        ("SeatPart", || Stored::Nil),
        ("Sit", || false.into()),
        ("TargetPoint", || Vector3::ZERO.into()),
        ("WalkToPoint", || Vector3::ZERO.into()),
    ],
    events: &["MoveToFinished"],
    ..Behaviour::of("Humanoid")
}];

/// How often `MoveTo` has been called.
#[derive(Default)]
struct Walks(Cell<u64>);

pub fn root_part(engine: &Engine, id: InstanceId) -> Option<InstanceId> {
    engine.child_named(engine.parent_of(id)?, "HumanoidRootPart")
}

/// The children of its model that are of this class.
pub fn beside(engine: &Engine, id: InstanceId, class: &str) -> Vec<InstanceId> {
    let mut siblings = engine
        .parent_of(id)
        .map_or(Vec::new(), |it| engine.children_of(it));
    siblings.retain(|it| engine.class_of(*it).is_a(class));
    siblings
}

/// The description is kept, and no asset that it names is loaded.
pub fn wear(engine: &Engine, id: InstanceId, description: InstanceId) -> Result<(), Raise> {
    let copy = engine.clone_tree(description);
    engine.destroy(engine.provide(id, "HumanoidDescription"))?;
    copy.map_or(Ok(()), |it| engine.set_parent(it, Some(id)))
}

fn apply(call: Call, id: InstanceId) -> Outcome {
    call.give(wear(call.engine, id, call.instance(1)?)?)
}

fn move_to(call: Call, id: InstanceId) -> Outcome {
    let (engine, goal) = (call.engine, call.datatype::<Vector3>(1, "Vector3")?);
    engine.set(id, "WalkToPoint", goal)?;
    engine.set(id, "WalkToPart", call.optional_instance(2)?)?;
    let walks = engine.backing_or_default::<Walks>(id);
    let this = walks.0.get() + 1;
    walks.0.set(this);
    engine.after(
        frames_of_wait(WALK_TIMEOUT),
        Phase::TaskWaits,
        move |engine| {
            if walks.0.get() == this {
                engine.fire_event(id, "MoveToFinished", || vec![Value::Boolean(false)]);
            }
        },
    );
    Ok(Flow::Return)
}
