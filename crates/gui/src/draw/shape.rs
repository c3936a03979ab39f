//! A rectangle with rounded corners, and the bands around it.

use glam::Vec2;
use tiny_skia::{Path, PathBuilder};

use crate::Bounds;

/// How far along its tangents the control points of a quarter circle lie.
const KAPPA: f32 = 0.552_284_8;

/// Of `Enum.LineJoinMode`.
pub const ROUND: u32 = 0;
pub const BEVEL: u32 = 1;
pub const MITER: u32 = 2;

#[derive(Debug, Clone, Copy)]
pub struct Shape {
    pub bounds: Bounds,
    /// Clockwise from the top left.
    pub radii: [f32; 4],
    is_beveled: bool,
}

impl Shape {
    pub fn new(bounds: Bounds, radii: [f32; 4]) -> Self {
        let largest = bounds.size().min_element() / 2.0;
        Self {
            radii: radii.map(|it| it.min(largest).max(0.0)),
            is_beveled: false,
            bounds,
        }
    }

    pub fn square(bounds: Bounds) -> Self {
        Self::new(bounds, [0.0; 4])
    }

    /// `join` is what becomes of sharp corners.
    pub fn grown(self, by: f32, join: u32) -> Self {
        let is_sharp = self.radii == [0.0; 4];
        let radii = match is_sharp && join == MITER {
            true => self.radii,
            false => self.radii.map(|it| it + by),
        };
        Self {
            is_beveled: is_sharp && join == BEVEL,
            ..Self::new(self.bounds.grown(by), radii)
        }
    }

    pub fn path(self) -> Option<Path> {
        let mut path = PathBuilder::new();
        self.trace(&mut path, [0, 1, 2, 3]);
        path.finish()
    }

    /// What lies between these two distances outside its edge.
    pub fn band(self, from: f32, to: f32, join: u32) -> Option<Path> {
        let mut path = PathBuilder::new();
        self.grown(to, join).trace(&mut path, [0, 1, 2, 3]);
        self.grown(from, join).trace(&mut path, [3, 2, 1, 0]);
        path.finish().filter(|_| to > from)
    }

    fn trace(self, path: &mut PathBuilder, order: [usize; 4]) {
        if self.bounds.is_empty() {
            return;
        }
        let Bounds { min, max } = self.bounds;
        let corners = [min, min.with_x(max.x), max, min.with_y(max.y)];
        for (step, at) in order.into_iter().enumerate() {
            let (corner, radius) = (corners[at], self.radii[at]);
            let along = |other: usize| -> Vec2 {
                corner + (corners[order[other % 4]] - corner).normalize_or_zero() * radius
            };
            let (from, to) = (along(step + 3), along(step + 1));
            match step {
                0 => path.move_to(from.x, from.y),
                _ => path.line_to(from.x, from.y),
            }
            let (a, b) = (from.lerp(corner, KAPPA), to.lerp(corner, KAPPA));
            match radius == 0.0 || self.is_beveled {
                true => path.line_to(to.x, to.y),
                false => path.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y),
            }
        }
        path.close();
    }
}
