//! An upright rectangle.

use glam::Vec2;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bounds {
    pub min: Vec2,
    pub max: Vec2,
}

impl Bounds {
    /// A negative size reaches up and to the left, as in Roblox.
    pub fn new(corner: Vec2, size: Vec2) -> Self {
        Self {
            min: corner.min(corner + size),
            max: corner.max(corner + size),
        }
    }

    pub fn size(self) -> Vec2 {
        (self.max - self.min).max(Vec2::ZERO)
    }

    pub fn center(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    pub fn is_empty(self) -> bool {
        !self.max.cmpgt(self.min).all()
    }

    pub fn contains(self, point: Vec2) -> bool {
        (self.min.cmple(point) & point.cmplt(self.max)).all()
    }

    pub fn within(self, other: Self) -> Self {
        Self {
            min: self.min.max(other.min),
            max: self.max.min(other.max),
        }
    }

    pub fn grown(self, by: f32) -> Self {
        Self {
            min: self.min - by,
            max: self.max + by,
        }
    }

    pub(crate) fn moved(self, by: Vec2) -> Self {
        Self {
            min: self.min + by,
            max: self.max + by,
        }
    }

    /// With its edges between pixels.
    pub(crate) fn rounded(self) -> Self {
        Self {
            min: (self.min + 0.5).floor(),
            max: (self.max + 0.5).floor(),
        }
    }
}
