//! From an object's size and slot to its place on the screen.

use std::rc::Rc;

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::{Arrangement, Element, Kind, Layout, Room, Scrolled, Slot};
use crate::{Bounds, Id, Object};

#[derive(Debug, Clone, Copy)]
pub struct Placed {
    /// In pixels from the top left of the screen, as if it were turned upright about its center.
    pub corner: Vec2,
    pub size: Vec2,
    /// Its own UIScale and all those above it.
    pub scale: f32,
    /// In degrees, with that of its ancestors.
    pub rotation: f32,
    /// Why all this is only a guess.
    pub unsupported: Option<&'static str>,
}

/// What an object's children are placed by.
#[derive(Default)]
pub(super) struct Interior {
    /// The top left of the room.
    origin: Vec2,
    room: Room,
    /// A UIScale in a layer scales what the layer holds, and not the layer.
    zoom: f32,
    slots: FxHashMap<Id, Slot>,
    pub arrangement: Arrangement,
    pub scrolled: Option<Scrolled>,
}

impl Default for Placed {
    fn default() -> Self {
        Self {
            corner: Vec2::ZERO,
            size: Vec2::ZERO,
            scale: 1.0,
            rotation: 0.0,
            unsupported: None,
        }
    }
}

impl Placed {
    pub fn pixels(&self) -> Vec2 {
        self.size * self.scale
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::new(self.corner, self.pixels())
    }

    /// Where a point of the upright object is once it has been turned by `degrees`.
    pub fn turned(&self, point: Vec2, degrees: f32) -> Vec2 {
        let center = self.bounds().center();
        match degrees {
            0.0 => point,
            _ => center + Vec2::from_angle(degrees.to_radians()).rotate(point - center),
        }
    }
}

impl Layout<'_> {
    pub(crate) fn place(&mut self, id: Id) -> Placed {
        if let Some(known) = self.cache.results.placed.get(&id) {
            return *known;
        }
        let (element, parent) = (self.element(id), self.source.parent(id));
        let placed = self.nested(|this| match (element.kind, parent) {
            (Kind::Layer, _) => layer(this.object(id)),
            (Kind::Folder, Some(parent)) => this.place(parent),
            (Kind::Object, Some(parent)) if this.element(parent).kind != Kind::Other => {
                let (mut outer, interior) = (this.place(parent), this.interior(parent));
                outer.unsupported = outer.unsupported.or(this.element(parent).unsupported);
                this.place_in(id, &element, outer, &interior)
            }
            (Kind::Object, _) => {
                let top_bar = this.source.screen().map_or(0.0, |it| it.top_bar.y);
                let nowhere = Interior {
                    origin: Vec2::Y * top_bar,
                    zoom: 1.0,
                    ..Interior::default()
                };
                this.place_in(id, &element, Placed::default(), &nowhere)
            }
            _ => Placed::default(),
        });
        self.cache.results.placed.insert(id, placed);
        placed
    }

    fn place_in(&mut self, id: Id, element: &Element, outer: Placed, within: &Interior) -> Placed {
        let (slot, rotation) = match within.slots.get(&id) {
            Some(slot) => (*slot, 0.0),
            None => {
                let size = self.size_in(id, &within.room, [None; 2]);
                let anchored = element.anchor * size * element.scale;
                let corner = element.position.of(within.room.size) - anchored;
                (Slot { corner, size }, element.rotation)
            }
        };
        let scale = outer.scale * within.zoom;
        let mut placed = Placed {
            corner: outer.corner + (within.origin + slot.corner) * scale,
            size: slot.size,
            scale: crate::source::tame(scale * element.scale),
            rotation: outer.rotation + rotation,
            unsupported: outer.unsupported,
        };
        let center = placed.bounds().center();
        placed.corner += outer.turned(center, outer.rotation) - center;
        placed
    }

    pub(super) fn interior(&mut self, id: Id) -> Rc<Interior> {
        if let Some(known) = self.cache.results.interiors.get(&id) {
            return known.clone();
        }
        let element = self.element(id);
        let mut interior = match (element.kind, self.source.parent(id)) {
            (Kind::Folder, Some(parent)) => {
                let outer = self.nested(|this| this.interior(parent));
                Interior {
                    origin: outer.origin,
                    room: outer.room,
                    zoom: outer.zoom,
                    ..Interior::default()
                }
            }
            _ => self.own_room(id, &element),
        };
        interior.arrangement = (self.arrange(id, &element, &interior.room)).unwrap_or_default();
        interior.slots.extend(interior.arrangement.slots.drain(..));
        let interior = Rc::new(interior);
        self.cache.results.interiors.insert(id, interior.clone());
        interior
    }

    fn own_room(&mut self, id: Id, element: &Element) -> Interior {
        let placed = self.place(id);
        let zoom = match element.kind {
            Kind::Layer => element.scale.max(f32::EPSILON),
            _ => 1.0,
        };
        let scrolled =
            (element.scrolling.as_ref()).map(|it| it.resolve(self, id, element, &placed));
        let (offset, size, basis) = match &scrolled {
            Some(it) => (it.window.min - it.position, it.canvas, it.basis),
            None => (Vec2::ZERO, placed.size / zoom, placed.size),
        };
        let (origin, size) = element.padded(size);
        let room = Room {
            size,
            ..Room::fixed(element.padded(basis).1)
        };
        Interior {
            origin: origin + offset,
            room,
            zoom,
            scrolled,
            ..Interior::default()
        }
    }

    pub(crate) fn scrolled(&mut self, id: Id) -> Option<Scrolled> {
        self.element(id).scrolling.as_ref()?;
        self.interior(id).scrolled
    }

    pub(super) fn parent_room(&mut self, id: Id) -> Vec2 {
        (self.source.parent(id)).map_or(Vec2::ZERO, |parent| self.interior(parent).room.basis)
    }
}

fn layer(layer: Object) -> Placed {
    let screen = layer.source.screen();
    let below_bar = Vec2::Y * screen.map_or(0.0, |it| it.top_bar.y);
    let area = match (layer.is_a("ScreenGui"), screen) {
        // `Enum.ScreenInsets` has CoreUISafeInsets at 2 and TopbarSafeInsets at 3. No device has a notch.
        (true, Some(screen)) => Ok(match layer.item("ScreenInsets") {
            2 if !layer.flag("IgnoreGuiInset") => (below_bar, screen.size - below_bar),
            3 => {
                let left = Vec2::X * screen.top_bar.x;
                (left, screen.size.with_y(screen.top_bar.y) - left)
            }
            _ => (Vec2::ZERO, screen.size),
        }),
        (true, None) => Err("on a server, which has no screen,"),
        _ => match (layer.class(), layer.length("Size")) {
            ("SurfaceGui", _) if layer.item("SizingMode") == 0 => {
                Ok((below_bar, layer.vector("CanvasSize")))
            }
            ("BillboardGui", size) if size.scale == Vec2::ZERO => Ok((below_bar, size.offset)),
            _ => Err("that is measured in studs"),
        },
    };
    let (corner, size) = area.unwrap_or_default();
    Placed {
        corner,
        size,
        unsupported: area.err(),
        ..Placed::default()
    }
}
