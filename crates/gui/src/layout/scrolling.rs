//! A ScrollingFrame's canvas, window and bars.

use glam::{BVec2, Vec2};

use super::{Element, Layout, Placed, Room, SLACK, element::axes};
use crate::{Bounds, Id, Object, source::Length};

pub struct Scrolling {
    canvas: Length,
    automatic: BVec2,
    /// In pixels.
    position: Vec2,
    directions: BVec2,
    thickness: f32,
    /// The `Enum.ScrollBarInset` of the bar that scrolls along each axis.
    insets: [u32; 2],
    is_bar_left: bool,
}

/// In the frame's own units, from its top left.
#[derive(Debug, Clone, Copy)]
pub struct Scrolled {
    pub canvas: Vec2,
    /// The canvas before it grew with its content.
    pub basis: Vec2,
    /// The part of the frame that the canvas starts from.
    pub window: Bounds,
    pub position: Vec2,
    /// What the bars leave of the frame.
    pub uncovered: Vec2,
    pub thumbs: [Option<Bounds>; 2],
}

impl Scrolling {
    pub fn read(frame: Object) -> Self {
        let direction = frame.item("ScrollingDirection");
        Self {
            canvas: frame.length("CanvasSize"),
            automatic: axes(frame.item("AutomaticCanvasSize")),
            position: frame.vector("CanvasPosition"),
            directions: BVec2::new(direction != 2, direction != 1),
            thickness: frame.number("ScrollBarThickness").max(0.0),
            insets: ["HorizontalScrollBarInset", "VerticalScrollBarInset"].map(|it| frame.item(it)),
            is_bar_left: frame.item("VerticalScrollBarPosition") == 1,
        }
    }

    pub fn resolve(
        &self,
        layout: &mut Layout,
        id: Id,
        element: &Element,
        placed: &Placed,
    ) -> Scrolled {
        let (size, wanted) = (placed.size, self.canvas.of(layout.parent_room(id)));
        // A bar that scrolls along one axis takes its room from the other.
        let gutters =
            |bars: BVec2| Vec2::new(f32::from(bars.y), f32::from(bars.x)) * self.thickness;
        let mut fit = |bars: BVec2| {
            let is_inset =
                |axis: usize| self.insets[axis] == 2 || (self.insets[axis] == 1 && bars.test(axis));
            let window = size - gutters(BVec2::new(is_inset(0), is_inset(1)));
            let basis = wanted.max(window);
            let inner = element.padded(basis).1;
            let room = Room {
                growing: self.automatic,
                ..Room::fixed(inner)
            };
            let content = match self.automatic.any() {
                true => layout.extent(id, element, &room) + basis - inner,
                false => basis,
            };
            let canvas = Vec2::select(self.automatic, basis.max(content), basis);
            (
                window,
                basis,
                canvas,
                canvas.cmpgt(window + SLACK) & self.directions,
            )
        };
        let mut fitted = fit(BVec2::FALSE);
        if fitted.3.any() && self.insets.contains(&1) {
            fitted = fit(fitted.3);
        }
        let (window, basis, canvas, bars) = fitted;
        let position = (self.position / placed.scale.max(f32::EPSILON)).min(canvas - window);
        let position = Vec2::select(bars, position.max(Vec2::ZERO), Vec2::ZERO);
        let uncovered = size - gutters(bars);
        let thumb = |axis: usize| {
            let (mut corner, mut length) = (size - self.thickness, Vec2::splat(self.thickness));
            corner.x *= f32::from(!self.is_bar_left);
            length[axis] = (uncovered * window / canvas)[axis].max(self.thickness * 2.0);
            corner[axis] = ((uncovered - length) * position / (canvas - window))[axis];
            bars.test(axis).then(|| Bounds::new(corner, length))
        };
        let left = f32::from(self.is_bar_left) * (size.x - window.x);
        Scrolled {
            window: Bounds::new(Vec2::X * left, window),
            thumbs: [0, 1].map(thumb),
            canvas,
            basis,
            position,
            uncovered,
        }
    }
}
