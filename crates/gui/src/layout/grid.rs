//! UIGridLayout.

use glam::{BVec2, Vec2};
use rustc_hash::FxHashSet;

use super::{
    Arrangement, Layout, Room, SLACK, Slot,
    element::{alignment, axes},
};
use crate::{
    Id, Object,
    source::{Length, tame},
};

/// The cells on each axis that one item can keep others out of.
const WIDEST_SPAN: f32 = 32.0;

pub struct Grid {
    /// The axis that it fills first.
    main: usize,
    cell: Length,
    padding: Length,
    /// Zero for no limit.
    most_in_line: f32,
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
            most_in_line: grid.number("FillDirectionMaxCells"),
            reversed: axes(grid.item("StartCorner")),
            alignment: alignment(grid),
        }
    }

    pub(super) fn arrange(&self, layout: &mut Layout, ids: &[Id], room: &Room) -> Arrangement {
        let (main, cell, gap) = (
            self.main,
            self.cell.of(room.basis),
            self.padding.of(room.basis),
        );
        let pitch = cell + gap;
        let mut in_line = ((room.limit(main) + gap[main]) / pitch[main])
            .floor()
            .max(1.0);
        if self.most_in_line > 0.0 {
            in_line = in_line.min(self.most_in_line);
        }
        let length = |cells: Vec2| (cells * pitch - gap).max(Vec2::ZERO);

        let (mut next, mut count, mut taken) = (Vec2::ZERO, Vec2::ZERO, FxHashSet::default());
        let mut items = Vec::with_capacity(ids.len());
        for id in ids {
            let size = layout.size_in(*id, room, cell.to_array().map(Some));
            // A minimum size that is larger than a cell spans several.
            let span = ((size + gap - SLACK) / pitch)
                .ceil()
                .map(|it| tame(it).clamp(1.0, WIDEST_SPAN));
            loop {
                if next[main] > 0.0 && next[main] + span[main] > in_line {
                    next[main] = 0.0;
                    next[1 - main] += 1.0;
                }
                if !cells(next, span).any(|it| taken.contains(&it)) {
                    break;
                }
                next[main] += 1.0;
            }
            if span[1 - main] > 1.0 {
                taken.extend(cells(next, span));
            }
            items.push((*id, size, next, span));
            count = count.max(next + span);
            next[main] += span[main];
        }

        let content = Vec2::select(count.cmpgt(Vec2::ZERO), length(count), Vec2::ZERO);
        let start = (room.size - content) * self.alignment;
        let slot = |(id, size, at, span): (Id, Vec2, Vec2, Vec2)| {
            let at = Vec2::select(self.reversed, count - at - span, at);
            // As recorded on a live client: a constrained item is centered, whatever its anchor.
            let margin = (length(span) - size * layout.element(id).scale) / 2.0;
            let corner = start + at * pitch + margin;
            (id, Slot { corner, size })
        };
        Arrangement {
            slots: items.into_iter().map(slot).collect(),
            cell_size: cell,
            cell_count: count,
            content,
        }
    }
}

/// The columns and rows of a block of cells.
fn cells(first: Vec2, span: Vec2) -> impl Iterator<Item = (u32, u32)> {
    let [columns, rows] = [0, 1].map(|axis| first[axis] as u32..(first + span)[axis] as u32);
    columns.flat_map(move |column| rows.clone().map(move |row| (column, row)))
}
