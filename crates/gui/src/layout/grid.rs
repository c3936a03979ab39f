//! UIGridLayout.

use glam::{BVec2, UVec2, Vec2};
use rustc_hash::FxHashSet;

use super::{Arrangement, Layout, Room, SLACK, Slot, element::{alignment, axes}};
use crate::{Id, Object, source::Length};

/// The cells on each axis that one item can keep others out of.
const WIDEST_SPAN: u32 = 32;

pub struct Grid {
    /// The axis that it fills first.
    main: usize,
    cell: Length,
    padding: Length,
    /// Zero for no limit.
    most_in_line: u32,
    /// The axes along which it runs backwards.
    reversed: BVec2,
    alignment: Vec2,
}

impl Grid {
    pub fn read(grid: Object) -> Self {
        Self {
            main: grid.item("FillDirection") as usize % 2,
            cell: grid.length("CellSize"),
            padding: grid.length("CellPadding"),
            most_in_line: grid.number("FillDirectionMaxCells") as u32,
            reversed: axes(grid.item("StartCorner")),
            alignment: alignment(grid),
        }
    }

    pub(super) fn arrange(&self, layout: &mut Layout, ids: &[Id], room: &Room) -> Arrangement {
        let (main, cell, gap) = (self.main, self.cell.of(room.basis), self.padding.of(room.basis));
        let pitch = cell + gap;
        let mut in_line = (((room.limit(main) + gap[main]) / pitch[main]) as u32).max(1);
        if self.most_in_line > 0 {
            in_line = in_line.min(self.most_in_line);
        }
        let length = |cells: UVec2| (cells.as_vec2() * pitch - gap).max(Vec2::ZERO);

        let (mut next, mut count, mut taken) = (UVec2::ZERO, UVec2::ZERO, FxHashSet::default());
        let mut items = Vec::with_capacity(ids.len());
        for id in ids {
            let size = layout.size_in(*id, room, cell.to_array().map(Some));
            // A minimum size that is larger than a cell spans several.
            let span = ((size + gap - SLACK) / pitch).ceil().as_uvec2();
            let span = span.clamp(UVec2::ONE, UVec2::splat(WIDEST_SPAN));
            let cells = |at: UVec2| (0..span.x * span.y).map(move |it| at + UVec2::new(it % span.x, it / span.x));
            loop {
                if next[main] > 0 && next[main] + span[main] > in_line {
                    next[main] = 0;
                    next[1 - main] += 1;
                }
                if !cells(next).any(|it| taken.contains(&it)) {
                    break;
                }
                next[main] += 1;
            }
            if span[1 - main] > 1 {
                taken.extend(cells(next));
            }
            items.push((*id, size, next, span));
            count = count.max(next + span);
            next[main] += span[main];
        }

        let content = Vec2::select(count.cmpgt(UVec2::ZERO), length(count), Vec2::ZERO);
        let start = (room.size - content) * self.alignment;
        let slot = |(id, size, at, span): (Id, Vec2, UVec2, UVec2)| {
            let at = UVec2::select(self.reversed, count - at - span, at);
            // As recorded on a live client: a constrained item is centered, whatever its anchor.
            let margin = (length(span) - size * layout.element(id).scale) / 2.0;
            let corner = start + at.as_vec2() * pitch + margin;
            (id, Slot { corner, size })
        };
        Arrangement {
            slots: items.into_iter().map(slot).collect(),
            cell_size: cell,
            cell_count: count.as_vec2(),
            content,
        }
    }
}
