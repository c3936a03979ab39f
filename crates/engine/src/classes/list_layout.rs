//! The size of a UIListLayout's content, where that follows from `Size` and padding alone.
//!
//! Anything that needs text metrics, flex or a constraint is reported as not simulated.

use conductor_datatypes::Vector2;

use super::{
    Behaviour, Link,
    gui_bounds::{area_in, data, item, known, length, room_in},
};
use crate::{Engine, InstanceId};

pub const BEHAVIOURS: &[Behaviour] = &[Behaviour {
    links: &[Link::computed_silently(
        "AbsoluteContentSize",
        |engine, id| {
            let gap = "UIListLayout.AbsoluteContentSize with automatic sizes, flex or constraints";
            known(engine, content_size(engine, id), gap)
        },
    )],
    ..Behaviour::of("UIListLayout")
}];

fn content_size(engine: &Engine, layout: InstanceId) -> Option<Vector2> {
    let Some(parent) = engine.parent_of(layout) else {
        return Some(Vector2::ZERO);
    };
    let room = room_in(engine, parent)?;
    // `Enum.FillDirection` has Horizontal first, as a vector has X.
    let axis = item(engine, layout, "FillDirection")? as usize;
    let gap = length(engine, layout, "Padding", room.size[axis])?;
    let (mut total, mut is_first) = (Vector2::ZERO, true);
    for item in engine.children_of(parent) {
        if engine.class_of(item).is_a("GuiObject") && data(engine, item, "Visible")? == true.into()
        {
            let size = area_in(engine, item, room)?.size;
            total[axis] += size[axis]
                + if std::mem::take(&mut is_first) {
                    0.0
                } else {
                    gap
                };
            total[1 - axis] = total[1 - axis].max(size[1 - axis]);
        }
    }
    (data(engine, layout, "Wraps")? == false.into()).then_some(total)
}
