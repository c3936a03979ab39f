//! What every instance has: a class, a name, a parent, and an end.

use conductor_api::ClassTag;

use super::{Behaviour, Link};
use crate::{Call, Flow, InstanceId, Outcome, instance::Key};

pub const BEHAVIOURS: &[Behaviour] = &[
    Behaviour {
        methods: &[
            ("IsA", |call, id| {
                call.give(call.engine.class_of(id).is_a(&call.text(1)?))
            }),
            ("GetPropertyChangedSignal", property_signal),
        ],
        links: &[Link::computed("ClassName", |engine, id| {
            Ok(engine.class_of(id).name.into())
        })],
        events: &["Changed"],
        ..Behaviour::of("Object")
    },
    Behaviour {
        methods: &[
            ("ClearAllChildren", clear_all_children),
            ("Clone", clone),
            ("Destroy", |call, id| call.give(call.engine.destroy(id)?)),
            ("GetFullName", |call, id| {
                call.give(call.engine.full_name(id))
            }),
            ("Remove", remove),
        ],
        links: &[
            Link::view(
                "Name",
                |engine, id| Ok(engine.store.borrow()[id].name().into()),
                |engine, id, name| {
                    engine.rename(id, &String::from_utf8_lossy(name.bytes()));
                    Ok(())
                },
            ),
            Link::view(
                "Parent",
                |engine, id| Ok(engine.parent_of(id).into()),
                |engine, id, parent| engine.set_parent(id, parent.as_instance()),
            ),
        ],
        defaults: &[
            ("Archivable", || true.into()),
            ("Sandboxed", || false.into()),
        ],
        events: &[
            "AncestryChanged",
            "ChildAdded",
            "ChildRemoved",
            "DescendantAdded",
            "DescendantRemoving",
            "Destroying",
        ],
        ..Behaviour::of("Instance")
    },
];

fn property_signal(call: Call, id: InstanceId) -> Outcome {
    let name = call.text(1)?;
    let Some(property) = call.engine.class_of(id).property(&name) else {
        return Err(format!("{name} is not a valid property name.").into());
    };
    let unsimulated = || (!property.is_simulated()).then(|| format!("{}.{name}", property.owner));
    call.give(
        call.engine
            .signal_of(id, Key::Property(property.name), unsimulated),
    )
}

fn clear_all_children(call: Call, id: InstanceId) -> Outcome {
    for child in call.engine.children_of(id) {
        // What cannot be removed, such as Terrain, stays.
        if !call.engine.store.borrow()[child].parent_locked {
            call.engine.destroy(child)?;
        }
    }
    Ok(Flow::Return)
}

fn clone(call: Call, id: InstanceId) -> Outcome {
    match call.engine.class_of(id) {
        class if class.is(ClassTag::Service) || id == call.engine.game() => {
            Err(format!("{} cannot be cloned", class.name).into())
        }
        _ => call.give(call.engine.clone_tree(id)),
    }
}

fn remove(call: Call, id: InstanceId) -> Outcome {
    let mut all = call.engine.subtree_of(id).into_iter();
    call.give(all.try_for_each(|each| call.engine.set_parent(each, None))?)
}
