//! The size of a UIListLayout's content, where that follows from `Size` and padding alone.
//!
//! Anything that needs text metrics, flex or a constraint is reported as not simulated.

use conductor_datatypes::Vector2;
use rbx_types::{UDim, Variant};

use super::{Behaviour, Link};
use crate::{Engine, InstanceId, Raise, instance::Stored};

const TOP_BAR: f32 = 58.0;

/// Each changes the size of its parent or of its siblings.
const MODIFIERS: [&str; 5] = [
    "UIConstraint",
    "UIFlexItem",
    "UIGridLayout",
    "UIScale",
    "UITableLayout",
];

/// Each is plain at its enum's first item, or when false.
const MODES: [&str; 5] = [
    "AutomaticSize",
    "HorizontalFlex",
    "SizeConstraint",
    "VerticalFlex",
    "Wraps",
];

pub const BEHAVIOURS: &[Behaviour] = &[Behaviour {
    links: &[Link::computed("AbsoluteContentSize", |engine, id| {
        let size = content_size(engine, id);
        let size = size.ok_or_else(|| gap(engine))?;
        Ok(Stored::Data(rbx_types::Vector2::new(size.x, size.y).into()))
    })],
    ..Behaviour::of("UIListLayout")
}];

fn gap(engine: &Engine) -> Raise {
    engine
        .not_simulated("UIListLayout.AbsoluteContentSize with automatic sizes, flex or constraints")
}

fn content_size(engine: &Engine, layout: InstanceId) -> Option<Vector2> {
    let Some(parent) = engine.parent_of(layout) else {
        return Some(Vector2::ZERO);
    };
    let room = room_in(engine, parent)?;
    // `Enum.FillDirection` has Horizontal first, as a vector has X.
    let axis = data(engine, layout, "FillDirection")
        .map(Stored::Data)?
        .as_enum()? as usize;
    let gap = length(engine, layout, "Padding", room[axis])?;
    let (mut total, mut is_first) = (Vector2::ZERO, true);
    for item in engine.children_of(parent) {
        if engine.class_of(item).is_a("GuiObject") && data(engine, item, "Visible")? == true.into()
        {
            let size = size_in(engine, item, room)?;
            total[axis] += size[axis]
                + if std::mem::take(&mut is_first) {
                    0.0
                } else {
                    gap
                };
            total[1 - axis] = total[1 - axis].max(size[1 - axis]);
        }
    }
    is_plain(engine, layout).then_some(total)
}

/// What the scales of the children of `id` are fractions of.
fn room_in(engine: &Engine, id: InstanceId) -> Option<Vector2> {
    let is_gui = |it: &InstanceId| engine.class_of(*it).is_a("GuiBase2d");
    let lineage: Vec<_> = engine.store.borrow().lineage(id).collect();
    let mut outermost_first = lineage.into_iter().filter(is_gui).rev();
    outermost_first.try_fold(Vector2::ZERO, |room, id| {
        let mut size = match engine.class_of(id) {
            class if class.is_a("ScreenGui") => screen_size(engine, id)?,
            _ => size_in(engine, id, room)?,
        };
        if engine.class_of(id).is_a("ScrollingFrame") {
            size = size.max(extent(engine, id, "CanvasSize", room)?);
        }
        let mut children = engine.children_of(id).into_iter();
        let Some(padding) = children.find(|it| engine.class_of(*it).is_a("UIPadding")) else {
            return Some(size);
        };
        let side = |name, of| length(engine, padding, name, of);
        let across = side("PaddingLeft", size.x)? + side("PaddingRight", size.x)?;
        let down = side("PaddingTop", size.y)? + side("PaddingBottom", size.y)?;
        Some(size - Vector2::new(across, down))
    })
}

fn screen_size(engine: &Engine, screen: InstanceId) -> Option<Vector2> {
    let camera = engine.provide(engine.service("Workspace"), "Camera");
    let Variant::Vector2(viewport) = data(engine, camera, "ViewportSize")? else {
        return None;
    };
    let ignores_inset = data(engine, screen, "IgnoreGuiInset") == Some(true.into());
    let inset = if ignores_inset { 0.0 } else { TOP_BAR };
    is_plain(engine, screen).then(|| Vector2::new(viewport.x, viewport.y - inset))
}

fn size_in(engine: &Engine, id: InstanceId, room: Vector2) -> Option<Vector2> {
    extent(engine, id, "Size", room).filter(|_| is_plain(engine, id))
}

fn is_plain(engine: &Engine, id: InstanceId) -> bool {
    let modifies = |it: &InstanceId| {
        MODIFIERS
            .iter()
            .any(|class| engine.class_of(*it).is_a(class))
    };
    let mut modes = MODES.iter().filter_map(|name| data(engine, id, name));
    modes.all(|it| it == false.into() || Stored::Data(it).as_enum() == Some(0))
        && !engine.children_of(id).iter().any(modifies)
}

fn data(engine: &Engine, id: InstanceId, name: &str) -> Option<Variant> {
    match engine.quietly(|| engine.get(id, name)) {
        Ok(Stored::Data(data)) => Some(data),
        _ => None,
    }
}

fn pixels(length: UDim, of: f32) -> f32 {
    length.scale * of + length.offset as f32
}

fn length(engine: &Engine, id: InstanceId, name: &str, of: f32) -> Option<f32> {
    match data(engine, id, name)? {
        Variant::UDim(length) => Some(pixels(length, of)),
        _ => None,
    }
}

fn extent(engine: &Engine, id: InstanceId, name: &str, of: Vector2) -> Option<Vector2> {
    match data(engine, id, name)? {
        Variant::UDim2(size) => Some(Vector2::new(pixels(size.x, of.x), pixels(size.y, of.y))),
        _ => None,
    }
}
