//! PhysicsService's table of collision groups. No part ever collides.

use std::cell::RefCell;

use mlua::Value;

use super::Behaviour;
use crate::{Call, InstanceId, Outcome, Raise, Reply, Side};

const MOST_GROUPS: usize = 32;

pub const BEHAVIOURS: &[Behaviour] = &[Behaviour {
    methods: &[
        ("CollisionGroupSetCollidable", set_collidable),
        ("CollisionGroupsAreCollidable", |call, _| {
            let pair = find(call, 1)?.zip(find(call, 2)?);
            call.give(with_groups(call, |groups| {
                pair.is_none_or(|(a, b)| groups[a].mask >> b & 1 == 1)
            }))
        }),
        ("CreateCollisionGroup", |call, _| {
            call.give(register(call)? as f64)
        }),
        ("GetMaxCollisionGroups", |call, _| {
            call.give(MOST_GROUPS as f64)
        }),
        ("GetRegisteredCollisionGroups", |call, _| {
            let engine = call.engine;
            let show = |it: &Group| {
                Some(engine.record([
                    ("mask", Value::Number(it.mask.into())),
                    ("name", engine.text_value(it.name.as_ref()?)),
                ]))
            };
            call.give(engine.sequence(with_groups(call, |it| {
                it.iter().filter_map(show).collect::<Reply>()
            })?)?)
        }),
        ("IsCollisionGroupRegistered", |call, _| {
            call.give(find(call, 1)?.is_some())
        }),
        ("RegisterCollisionGroup", |call, _| {
            call.give(register(call).map(drop)?)
        }),
        ("RenameCollisionGroup", |call, _| {
            rename(call, Some(call.string(2)?))
        }),
        ("UnregisterCollisionGroup", |call, _| rename(call, None)),
    ],
    ..Behaviour::of("PhysicsService")
}];

struct Group {
    /// `None` for a free place in the table.
    name: Option<String>,
    /// One bit for each group that it collides with.
    mask: i32,
}

/// A server and its clients read one table, which the universe keeps by job.
#[derive(Default)]
struct Tables(RefCell<std::collections::BTreeMap<String, [Group; MOST_GROUPS]>>);

fn with_groups<R>(call: Call, work: impl FnOnce(&mut [Group]) -> R) -> R {
    let tables = call.engine.universe().state::<Tables>();
    let mut tables = tables.0.borrow_mut();
    let fresh = |at| Group {
        name: (at == 0).then(|| "Default".to_owned()),
        mask: -1,
    };
    work(
        tables
            .entry(call.engine.job_id())
            .or_insert_with(|| std::array::from_fn(fresh)),
    )
}

fn find(call: Call, index: usize) -> Result<Option<usize>, Raise> {
    let name = Some(call.string(index)?);
    Ok(with_groups(call, |groups| {
        groups.iter().position(|it| it.name == name)
    }))
}

fn find_to_change(call: Call, index: usize) -> Result<Option<usize>, Raise> {
    call.only_on(Side::Server, "This API can only be used on the server!")?;
    find(call, index)
}

fn register(call: Call) -> Result<usize, Raise> {
    let name = call.string(1)?;
    match find_to_change(call, 1)? {
        Some(0) => Err("The collision group name Default is reserved".into()),
        Some(known) => Ok(known),
        None => with_groups(call, |groups| {
            let free = groups.iter().position(|it| it.name.is_none());
            let free = free.ok_or("Could not register collision group, the limit is 32")?;
            groups.iter_mut().for_each(|it| it.mask |= 1 << free);
            groups[free] = Group {
                name: Some(name),
                mask: -1,
            };
            Ok(free)
        }),
    }
}

fn rename(call: Call, name: Option<String>) -> Outcome {
    match find_to_change(call, 1)? {
        Some(0) => Err("The collision group name Default is reserved".into()),
        Some(at) => {
            with_groups(call, |groups| groups[at].name = name);
            call.give(())
        }
        None => call.give(()),
    }
}

/// A group that no script registered may be saved in the place, where the engine does not read it.
fn set_collidable(call: Call, _: InstanceId) -> Outcome {
    let Some((a, b)) = find_to_change(call, 1)?.zip(find(call, 2)?) else {
        return Err(call
            .engine
            .not_simulated("A collision group that no script has registered"));
    };
    with_groups(call, |groups| {
        for (this, other) in [(a, b), (b, a)] {
            groups[this].mask =
                groups[this].mask & !(1 << other) | i32::from(call.is_truthy(3)) << other;
        }
    });
    call.give(())
}
