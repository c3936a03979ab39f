//! Where a GUI is on the screen, where that follows from `Size`, `Position` and padding alone.
//!
//! Whatever a layout, a constraint, text or scrolling would decide is reported as not simulated.

use conductor_datatypes::Vector2;
use rbx_types::{UDim, Variant};

use super::{
    Behaviour, Link,
    input::camera::viewport,
    services::core_gui::{BUTTONS, TOP_BAR},
};
use crate::{Engine, InstanceId, Raise, instance::Stored};

/// Each changes the size of its parent or of its siblings.
const MODIFIERS: [&str; 5] = [
    "UIConstraint",
    "UIFlexItem",
    "UIGridLayout",
    "UIScale",
    "UITableLayout",
];

pub const BEHAVIOURS: &[Behaviour] = &[Behaviour {
    links: &[
        Link::computed_silently("AbsolutePosition", |engine, id| {
            let corner = on_screen(engine, id).and_then(|it| it.corner);
            known(
                engine,
                corner,
                "GuiBase2d.AbsolutePosition that needs GUI layout",
            )
        }),
        Link::computed_silently("AbsoluteSize", |engine, id| {
            let size = on_screen(engine, id).map(|it| it.size);
            known(engine, size, "GuiBase2d.AbsoluteSize that needs GUI layout")
        }),
    ],
    ..Behaviour::of("GuiBase2d")
}];

#[derive(Clone, Copy, Default)]
pub struct Area {
    /// Unknown under a layout or a rotation, which leave the size alone.
    corner: Option<Vector2>,
    pub size: Vector2,
}

pub fn known(engine: &Engine, value: Option<Vector2>, gap: &str) -> Result<Stored, Raise> {
    let value = value.ok_or_else(|| engine.not_simulated(gap))?;
    Ok(Stored::Data(
        rbx_types::Vector2::new(value.x, value.y).into(),
    ))
}

fn on_screen(engine: &Engine, id: InstanceId) -> Option<Area> {
    let lineage: Vec<_> = engine.store.borrow().lineage(id).collect();
    let has = |ids: &[InstanceId], class| ids.iter().any(|it| engine.class_of(*it).is_a(class));
    let has_screen = viewport(engine) != Vector2::ONE && has(&lineage, "PlayerGui");
    if !has_screen || !has(&lineage, "ScreenGui") || has(&lineage[1..], "ScrollingFrame") {
        return None;
    }
    area_in(engine, id, room_in(engine, engine.parent_of(id)?)?)
}

/// What the scales of the children of `id` are fractions of.
pub fn room_in(engine: &Engine, id: InstanceId) -> Option<Area> {
    let lineage: Vec<_> = engine.store.borrow().lineage(id).collect();
    lineage
        .into_iter()
        .rev()
        .try_fold(Area::default(), |room, id| {
            let class = engine.class_of(id);
            let mut area = match class.is_a("GuiBase2d") {
                true => area_in(engine, id, room)?,
                false if class.is_a("Folder") => room,
                false => return Some(Area::default()),
            };
            if class.is_a("ScrollingFrame") {
                area.size = area.size.max(extent(engine, id, "CanvasSize", room.size)?);
            }
            let child = |class| {
                (engine.children_of(id).into_iter()).find(|it| engine.class_of(*it).is_a(class))
            };
            if let Some(layout) = child("UIGridStyleLayout") {
                let is_rigid = ["HorizontalFlex", "VerticalFlex", "ItemLineAlignment"]
                    .iter()
                    .all(|it| item(engine, layout, it).unwrap_or(0) == 0);
                (is_rigid && is_plain(engine, id)).then_some(())?;
                area.corner = None;
            }
            if let Some(padding) = child("UIPadding") {
                let sides = |x, y| {
                    Some(Vector2::new(
                        length(engine, padding, x, area.size.x)?,
                        length(engine, padding, y, area.size.y)?,
                    ))
                };
                let (before, after) = (
                    sides("PaddingLeft", "PaddingTop")?,
                    sides("PaddingRight", "PaddingBottom")?,
                );
                area.corner = area.corner.map(|it| it + before);
                area.size -= before + after;
            }
            Some(area)
        })
}

pub fn area_in(engine: &Engine, id: InstanceId, room: Area) -> Option<Area> {
    is_plain(engine, id).then_some(())?;
    if engine.class_of(id).is_a("ScreenGui") {
        return screen_area(engine, id);
    }
    // `Enum.SizeConstraint` is RelativeXY, RelativeXX and RelativeYY.
    let basis = match item(engine, id, "SizeConstraint")? {
        0 => room.size,
        axis => Vector2::splat(room.size[axis as usize - 1]),
    };
    let size = extent(engine, id, "Size", basis)?;
    let Variant::Vector2(anchor) = data(engine, id, "AnchorPoint")? else {
        return None;
    };
    let offset =
        extent(engine, id, "Position", room.size)? - size * Vector2::new(anchor.x, anchor.y);
    let is_upright = Stored::Data(data(engine, id, "Rotation")?).number() == 0.0;
    let corner = room.corner.filter(|_| is_upright).map(|it| it + offset);
    Some(Area { corner, size })
}

/// The origin is the bottom left corner of the top bar. No device has a notch.
fn screen_area(engine: &Engine, screen: InstanceId) -> Option<Area> {
    let (whole, ignores_inset) = (
        viewport(engine),
        data(engine, screen, "IgnoreGuiInset")? == true.into(),
    );
    // `Enum.ScreenInsets` has CoreUISafeInsets at 2 and TopbarSafeInsets at 3.
    let (from, to) = match item(engine, screen, "ScreenInsets")? {
        2 if !ignores_inset => (Vector2::Y * TOP_BAR, whole),
        3 => (Vector2::X * BUTTONS, Vector2::new(whole.x, TOP_BAR)),
        _ => (Vector2::ZERO, whole),
    };
    Some(Area {
        corner: Some(from - Vector2::Y * TOP_BAR),
        size: to - from,
    })
}

fn is_plain(engine: &Engine, id: InstanceId) -> bool {
    let modifies = |it: &InstanceId| {
        MODIFIERS
            .iter()
            .any(|class| engine.class_of(*it).is_a(class))
    };
    item(engine, id, "AutomaticSize").unwrap_or(0) == 0
        && !engine.children_of(id).iter().any(modifies)
}

pub fn data(engine: &Engine, id: InstanceId, name: &str) -> Option<Variant> {
    match engine.quietly(|| engine.get(id, name)) {
        Ok(Stored::Data(data)) => Some(data),
        _ => None,
    }
}

pub fn item(engine: &Engine, id: InstanceId, name: &str) -> Option<u32> {
    Stored::Data(data(engine, id, name)?).as_enum()
}

fn pixels(length: UDim, of: f32) -> f32 {
    length.scale * of + length.offset as f32
}

pub fn length(engine: &Engine, id: InstanceId, name: &str, of: f32) -> Option<f32> {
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
