//! Attachments, which lie in the space of their part, and the camera's pivot.

use conductor_datatypes::{CFrame, RotationOrder};

use super::{
    Behaviour, Link,
    placement::{self, angles_link, cframe_of, position_link},
};
use crate::{Engine, InstanceId, Raise, instance::Stored};

pub const BEHAVIOURS: &[Behaviour] = &[
    Behaviour {
        links: &[
            position_link!("Position", "CFrame"),
            position_link!("WorldPosition", "WorldCFrame"),
            angles_link!("Orientation", "CFrame", RotationOrder::YXZ),
            angles_link!("WorldOrientation", "WorldCFrame", RotationOrder::YXZ),
            Link::view(
                "WorldCFrame",
                |engine, id| Ok((space(engine, id)? * cframe_of(engine, id, "CFrame")?).into()),
                |engine, id, world| {
                    engine.set(id, "CFrame", space(engine, id)?.inverse() * world.cframe())
                },
            ),
            Link::computed("Axis", |engine, id| axis(engine, id, "CFrame", 0)),
            Link::computed("SecondaryAxis", |engine, id| axis(engine, id, "CFrame", 1)),
            Link::computed("WorldAxis", |engine, id| axis(engine, id, "WorldCFrame", 0)),
            Link::computed("WorldSecondaryAxis", |engine, id| {
                axis(engine, id, "WorldCFrame", 1)
            }),
        ],
        ..Behaviour::of("Attachment")
    },
    Behaviour {
        methods: &[
            ("GetPivot", |call, id| {
                call.give(cframe_of(call.engine, id, "CFrame")?)
            }),
            ("PivotTo", |call, id| {
                let target: CFrame = call.datatype(1, "CoordinateFrame")?;
                call.give(call.engine.set(id, "CFrame", target)?)
            }),
        ],
        ..Behaviour::of("Camera")
    },
];

/// What an attachment's own CFrame is relative to.
fn space(engine: &Engine, id: InstanceId) -> Result<CFrame, Raise> {
    let mut space = CFrame::IDENTITY;
    for parent in std::iter::successors(engine.parent_of(id), |id| engine.parent_of(*id)) {
        let class = engine.class_of(parent);
        if class.is_a("BasePart") || class.is_a("Attachment") {
            space = cframe_of(engine, parent, "CFrame")? * space;
        }
        if !class.is_a("Attachment") {
            break;
        }
    }
    Ok(space)
}

fn axis(engine: &Engine, id: InstanceId, of: &str, column: usize) -> Result<Stored, Raise> {
    Ok(cframe_of(engine, id, of)?.rotation.col(column).into())
}
