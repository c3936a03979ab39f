//! The position and angles of a CFrame, as the properties that show them.

use conductor_datatypes::{CFrame, RotationOrder, Vector3};

use crate::{Engine, InstanceId, Raise};

pub fn cframe_of(engine: &Engine, id: InstanceId, property: &str) -> Result<CFrame, Raise> {
    Ok(engine.get(id, property)?.cframe())
}

/// In degrees, to the three decimals that Roblox shows.
pub fn angles(cframe: CFrame, order: RotationOrder) -> Vector3 {
    (cframe.to_euler(order)).map(|angle| (angle.to_degrees() * 1000.0).round() / 1000.0 + 0.0)
}

pub fn with_angles(cframe: CFrame, order: RotationOrder, degrees: Vector3) -> CFrame {
    CFrame::from_euler(order, degrees.map(f32::to_radians)).with_position(cframe.position)
}

/// A link to the position of the CFrame in another property.
macro_rules! position_link {
    ($name:literal, $of:literal) => {
        Link::view(
            $name,
            |engine, id| Ok(placement::cframe_of(engine, id, $of)?.position.into()),
            |engine, id, position| {
                let cframe = placement::cframe_of(engine, id, $of)?;
                engine.set(id, $of, cframe.with_position(position.vector()))
            },
        )
    };
}

/// A link to the angles of the CFrame in another property.
macro_rules! angles_link {
    ($name:literal, $of:literal, $order:expr) => {
        Link::view(
            $name,
            |engine, id| {
                Ok(placement::angles(placement::cframe_of(engine, id, $of)?, $order).into())
            },
            |engine, id, degrees| {
                let cframe = placement::cframe_of(engine, id, $of)?;
                engine.set(
                    id,
                    $of,
                    placement::with_angles(cframe, $order, degrees.vector()),
                )
            },
        )
    };
}

pub(super) use {angles_link, position_link};
