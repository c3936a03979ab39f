//! The properties that Roblox computes from layout.

use glam::Vec2;
use rbx_types::Variant;

use super::Layout;
use crate::{Id, Refusal, text::Block};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    AbsoluteCanvasSize,
    AbsoluteCellCount,
    AbsoluteCellSize,
    AbsoluteContentSize,
    AbsolutePosition,
    AbsoluteRotation,
    AbsoluteSize,
    AbsoluteWindowSize,
    TextBounds,
    TextFits,
}

impl Layout<'_> {
    /// `id` must be of a class that has the property.
    pub fn measure(&mut self, id: Id, measure: Measure) -> Result<Variant, Refusal> {
        use Measure::*;
        let id = match measure {
            AbsoluteCellCount | AbsoluteCellSize | AbsoluteContentSize => {
                self.source.parent(id).unwrap_or(id)
            }
            _ => id,
        };
        let placed = self.place(id);
        let mut unsupported = placed.unsupported;
        let vector = |it: Vec2| Variant::Vector2(rbx_types::Vector2::new(it.x, it.y));
        let scaled = |it: Vec2| vector(it * placed.scale);
        let value = match measure {
            AbsoluteCanvasSize => scaled(self.scrolled(id).map_or(placed.size, |it| it.canvas)),
            AbsoluteCellCount => vector(self.interior(id).arrangement.cell_count),
            AbsoluteCellSize => scaled(self.interior(id).arrangement.cell_size),
            AbsoluteContentSize => {
                unsupported = unsupported.or(self.element(id).unsupported);
                scaled(self.interior(id).arrangement.content)
            }
            AbsolutePosition => {
                let top_bar = self.source.screen().map_or(0.0, |it| it.top_bar.y);
                vector(placed.corner - Vec2::Y * top_bar)
            }
            AbsoluteRotation => f64::from(placed.rotation).into(),
            AbsoluteSize => scaled(placed.size),
            AbsoluteWindowSize => scaled(self.scrolled(id).map_or(placed.size, |it| it.uncovered)),
            TextBounds => scaled(self.text_block(id).map_or(Vec2::ZERO, |it| it.bounds)),
            TextFits => self.text_block(id).is_none_or(|it| it.fits).into(),
        };
        let value = self.unless_refused(value)?;
        unsupported.map_or(Ok(value), |why| Err(Refusal::Unsupported(why)))
    }

    fn text_block(&mut self, id: Id) -> Option<Block> {
        let element = self.element(id);
        let room = element.padded(self.place(id).size).1;
        Some(element.text.as_ref()?.fit(room))
    }
}
