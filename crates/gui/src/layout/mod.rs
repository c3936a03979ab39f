//! Where each GUI object is, computed on demand: an answer costs only what it depends on.
//!
//! Sizes are in an object's own units, before any UIScale. [`Placed::scale`] turns them to pixels.

mod cache;
mod element;
mod grid;
mod list;
mod measures;
mod placement;
mod scrolling;
mod sizing;

use std::rc::Rc;

use glam::{BVec2, Vec2};

use self::element::Element;
pub use self::{
    cache::{Cache, affects_layout},
    measures::Measure,
};
pub(crate) use self::{element::Kind, placement::Placed, scrolling::Scrolled};
use crate::{Id, Object, Refusal, Source, limits::DEEPEST};

pub struct Layout<'a> {
    source: &'a dyn Source,
    cache: &'a mut Cache,
    depth: u32,
}

/// The space that an object offers its children.
#[derive(Debug, Clone, Copy, Default)]
struct Room {
    size: Vec2,
    /// What the scales of their sizes are fractions of.
    basis: Vec2,
    /// How large they may grow before their text and lists wrap.
    available: Vec2,
    /// The axes on which `size` is only a minimum, as the children are about to decide it.
    growing: BVec2,
}

/// A child's place in its room.
#[derive(Debug, Clone, Copy, Default)]
struct Slot {
    corner: Vec2,
    size: Vec2,
}

/// What a list or a grid makes of its items.
#[derive(Default)]
struct Arrangement {
    slots: Vec<(Id, Slot)>,
    content: Vec2,
    /// Of a grid.
    cell_size: Vec2,
    cell_count: Vec2,
}

/// Sums of `f32` lengths that should fit exactly can miss by this much.
const SLACK: f32 = 0.01;

impl Room {
    fn fixed(size: Vec2) -> Self {
        Self {
            size,
            basis: size,
            available: size,
            growing: BVec2::FALSE,
        }
    }

    /// The length at which a row or a column of items wraps.
    fn limit(&self, axis: usize) -> f32 {
        match self.growing.test(axis) {
            true if self.available[axis] <= 0.0 => f32::INFINITY,
            true => self.available[axis].max(self.size[axis]) + SLACK,
            false => self.size[axis] + SLACK,
        }
    }
}

impl<'a> Layout<'a> {
    /// `cache` must have heard of every change to `source` since it was last used.
    pub fn new(source: &'a dyn Source, cache: &'a mut Cache) -> Self {
        Self {
            source,
            cache,
            depth: 0,
        }
    }

    pub fn object(&self, id: Id) -> Object<'a> {
        let source = self.source;
        Object { source, id }
    }

    pub(crate) fn element(&mut self, id: Id) -> Rc<Element> {
        self.cache.element(self.object(id))
    }

    /// Runs `work` one level up or down the tree, unless a limit has been passed.
    pub(crate) fn nested<T: Default>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        if self.depth > DEEPEST {
            self.refuse(Refusal::TooDeep);
        }
        if self.cache.results.refusal.is_some() {
            return T::default();
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    pub(crate) fn refuse(&mut self, refusal: Refusal) {
        self.cache.results.refusal.get_or_insert(refusal);
    }

    /// What was computed past a limit is dropped, so that other questions can still be answered.
    pub(crate) fn unless_refused<T>(&mut self, result: T) -> Result<T, Refusal> {
        match self.cache.results.refusal {
            Some(refusal) => {
                self.cache.results = Default::default();
                Err(refusal)
            }
            None => Ok(result),
        }
    }
}
