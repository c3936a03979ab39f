//! From Luau's lines and columns to bytes.

use std::ops::Range;

use crate::shim::Location;

pub struct Lines<'a> {
    text: &'a str,
    starts: Vec<usize>,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        let after_breaks = text.match_indices('\n').map(|(at, _)| at + 1);
        let starts = std::iter::once(0).chain(after_breaks).collect();
        Self { text, starts }
    }

    /// Always a range that the text can be sliced by, whatever Luau says.
    pub fn span(&self, at: Location) -> Range<usize> {
        let start = self.offset(at.start_line, at.start_column);
        let end = self.offset(at.end_line, at.end_column).max(start);
        self.text.floor_char_boundary(start)..self.text.ceil_char_boundary(end)
    }

    fn offset(&self, line: u32, column: u32) -> usize {
        self.starts
            .get(line as usize)
            .map_or(usize::MAX, |start| start.saturating_add(column as usize))
            .min(self.text.len())
    }
}
