//! UIListLayout, with wrapping and flex.

use std::rc::Rc;

use glam::Vec2;

use super::{Arrangement, Element, Layout, Room, SLACK, Slot, element::alignment, sizing::Imposed};
use crate::{Id, Object, source::Length};

/// Of `Enum.UIFlexAlignment`.
const FILL: u32 = 1;
const SPACE_AROUND: u32 = 2;
const SPACE_BETWEEN: u32 = 3;
const SPACE_EVENLY: u32 = 4;

/// Of `Enum.ItemLineAlignment`, which has Start, Center and End between these.
const AUTOMATIC: u32 = 0;
const STRETCH: u32 = 4;

/// Each round but the last fixes the items that have met a size constraint.
const FLEX_ROUNDS: usize = 16;

pub struct List {
    /// The axis that it fills.
    pub main: usize,
    padding: Length,
    wraps: bool,
    alignment: Vec2,
    flex: [u32; 2],
    line_alignment: u32,
}

/// A UIFlexItem.
#[derive(Default)]
pub struct Flex {
    /// For growing, and for shrinking.
    ratios: Option<[f32; 2]>,
    line_alignment: u32,
}

struct Item {
    id: Id,
    element: Rc<Element>,
    imposed: Imposed,
    size: Vec2,
    line_alignment: u32,
}

impl Flex {
    pub fn read(item: Object) -> Self {
        Self {
            ratios: match item.item("FlexMode") {
                1 => Some([1.0, 0.0]),
                2 => Some([0.0, 1.0]),
                3 => Some([1.0, 1.0]),
                4 => Some(["GrowRatio", "ShrinkRatio"].map(|it| item.number(it).max(0.0))),
                _ => None,
            },
            line_alignment: item.item("ItemLineAlignment"),
        }
    }
}

impl Item {
    /// The space that it takes.
    fn outer(&self) -> Vec2 {
        self.size * self.element.scale
    }

    fn impose(&mut self, layout: &mut Layout, room: &Room, axis: usize, length: f32) {
        self.imposed[axis] = Some(length / self.element.scale.max(f32::EPSILON));
        self.size = layout.size_in(self.id, room, self.imposed);
    }
}

impl List {
    pub fn read(list: Object) -> Self {
        Self {
            main: list.item("FillDirection") as usize % 2,
            padding: list.length("Padding"),
            wraps: list.flag("Wraps"),
            alignment: alignment(list),
            flex: ["HorizontalFlex", "VerticalFlex"].map(|it| list.item(it)),
            line_alignment: list.item("ItemLineAlignment"),
        }
    }

    pub(super) fn arrange(&self, layout: &mut Layout, ids: &[Id], room: &Room) -> Arrangement {
        let (main, cross, gap) = (self.main, 1 - self.main, self.padding.of(room.basis));
        let mut items: Vec<_> = ids.iter().map(|id| self.item(layout, *id, room)).collect();
        let mut lines = self.wrap(&mut items, gap[main], room.limit(main));
        if !room.growing.test(main) {
            (lines.iter_mut()).for_each(|line| self.flex(layout, line, room, gap[main]));
        }

        let thickest = |line: &[Item]| line.iter().map(|it| it.outer()[cross]).fold(0.0, f32::max);
        let mut breadths: Vec<_> = lines.iter().map(|line| thickest(line)).collect();
        let mut result = Arrangement::default();
        result.content[cross] = total(breadths.iter().copied(), gap[cross]);
        let mut free = room.size[cross] - result.content[cross];
        if self.fills_across(room) && free > 0.0 && !lines.is_empty() {
            (breadths.iter_mut()).for_each(|it| *it += free / lines.len() as f32);
            (result.content[cross], free) = (room.size[cross], 0.0);
        }
        let (mut across, between_lines) = self.spread(cross, free, lines.len());

        for (line, breadth) in lines.into_iter().zip(breadths) {
            for item in line.iter_mut().filter(|it| it.line_alignment == STRETCH) {
                if item.imposed[cross].is_none() && !room.growing.test(cross) {
                    item.imposed[main] = Some(item.size[main]);
                    item.impose(layout, room, cross, breadth);
                }
            }
            let length = total(line.iter().map(|it| it.outer()[main]), gap[main]);
            result.content[main] = result.content[main].max(length);
            let (mut along, between) = self.spread(main, room.size[main] - length, line.len());
            for item in line {
                let share = match item.line_alignment {
                    AUTOMATIC | STRETCH => self.alignment[cross],
                    start_to_end => (start_to_end - 1) as f32 / 2.0,
                };
                let mut corner = Vec2::splat(along);
                corner[cross] = across + (breadth - item.outer()[cross]) * share;
                result.slots.push((
                    item.id,
                    Slot {
                        corner,
                        size: item.size,
                    },
                ));
                along += item.outer()[main] + gap[main] + between;
            }
            across += breadth + gap[cross] + between_lines;
        }
        result
    }

    fn fills_across(&self, room: &Room) -> bool {
        self.flex[1 - self.main] == FILL && !room.growing.test(1 - self.main)
    }

    fn item(&self, layout: &mut Layout, id: Id, room: &Room) -> Item {
        let (element, cross) = (layout.element(id), 1 - self.main);
        let line_alignment = match (element.flex.line_alignment, self.line_alignment) {
            (AUTOMATIC, AUTOMATIC) if self.flex[cross] == FILL => STRETCH,
            (AUTOMATIC, chosen) | (chosen, _) => chosen,
        };
        let mut item = Item {
            imposed: [None; 2],
            size: Vec2::ZERO,
            id,
            element,
            line_alignment,
        };
        // The one line's breadth is known beforehand, and text wraps to it.
        match line_alignment == STRETCH && self.fills_across(room) && !self.wraps {
            true => item.impose(layout, room, cross, room.size[cross]),
            false => item.size = layout.size_in(id, room, item.imposed),
        }
        item
    }

    fn wrap<'a>(&self, mut items: &'a mut [Item], gap: f32, limit: f32) -> Vec<&'a mut [Item]> {
        let mut lines = Vec::new();
        while !items.is_empty() {
            let mut end = -gap;
            let fitting = items.iter().take_while(|it| {
                end += gap + it.outer()[self.main];
                !self.wraps || end <= limit
            });
            let count = fitting.count().max(1);
            let (line, rest) = items.split_at_mut(count);
            lines.push(line);
            items = rest;
        }
        lines
    }

    /// Shares a line's free space, or its overflow, among the items that flex.
    fn flex(&self, layout: &mut Layout, line: &mut [Item], room: &Room, gap: f32) {
        let main = self.main;
        let usual = [f32::from(self.flex[main] == FILL); 2];
        let mut lengths: Vec<_> = line.iter().map(|it| it.outer()[main]).collect();
        let free = |lengths: &[f32]| room.size[main] - total(lengths.iter().copied(), gap);
        let is_overfull = free(&lengths) < 0.0;
        let weight = |item: &Item| match item.element.flex.ratios.unwrap_or(usual) {
            [_, shrink] if is_overfull => shrink * item.outer()[main],
            [grow, _] => grow,
        };
        let mut weights: Vec<_> = line.iter().map(weight).collect();
        for _ in 0..FLEX_ROUNDS {
            let (free, all) = (free(&lengths), weights.iter().sum::<f32>());
            if all <= 0.0 || free.abs() < SLACK {
                break;
            }
            for ((item, length), weight) in line.iter().zip(&mut lengths).zip(&mut weights) {
                let (wanted, it) = (*length + free * *weight / all, &item.element);
                if *weight > 0.0 {
                    *length = wanted
                        .min(it.max[main] * it.scale)
                        .max(it.min[main].max(0.0) * it.scale);
                    *weight *= f32::from(*length == wanted);
                }
            }
        }
        for (item, length) in line.iter_mut().zip(lengths) {
            if length != item.outer()[main] {
                item.impose(layout, room, main, length);
            }
        }
    }

    /// The space before the first of `count` things, and the extra space after each.
    fn spread(&self, axis: usize, free: f32, count: usize) -> (f32, f32) {
        let count = count as f32;
        match self.flex[axis] {
            SPACE_AROUND if free > 0.0 => (free / count / 2.0, free / count),
            SPACE_BETWEEN if free > 0.0 && count > 1.0 => (0.0, free / (count - 1.0)),
            SPACE_EVENLY if free > 0.0 => (free / (count + 1.0), free / (count + 1.0)),
            _ => (free * self.alignment[axis], 0.0),
        }
    }
}

fn total(lengths: impl Iterator<Item = f32>, gap: f32) -> f32 {
    lengths.reduce(|sum, it| sum + gap + it).unwrap_or(0.0)
}
