use std::{fmt, ops::Range};

use serde::{Deserialize, Serialize};

/// Characters of a long line that an excerpt keeps before the finding, and in all.
const EXCERPT_LEAD: usize = 80;
const EXCERPT_LENGTH: usize = 160;

/// A file or folder, relative to the project folder and `/`-separated, and perhaps a place in it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    pub file: String,
    pub position: Option<Position>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// In bytes, after any byte order mark.
    pub span: Range<usize>,
    /// The line's text, or the part of a very long line around the span.
    pub excerpt: String,
    /// The bytes of `excerpt` that the span covers.
    pub marked: Range<usize>,
}

/// Where each line of a text starts.
#[derive(Debug, Clone)]
pub struct Lines(Vec<usize>);

impl Lines {
    pub fn new(text: &str) -> Self {
        let after_breaks = text.match_indices('\n').map(|(at, _)| at + 1);
        Self(std::iter::once(0).chain(after_breaks).collect())
    }

    /// The line, counted from 1, that holds the byte at `offset`.
    pub fn number(&self, offset: usize) -> usize {
        self.0.partition_point(|start| *start <= offset)
    }

    /// The bytes of a line, without its ending. A line past the last is empty.
    pub fn span(&self, text: &str, line: usize) -> Range<usize> {
        let start_of = |index| self.0.get(index).copied().unwrap_or(text.len());
        let start = start_of(line - 1);
        let content = text[start..start_of(line)].trim_end_matches(['\r', '\n']);
        start..start + content.len()
    }

    pub fn locate(&self, file: &str, text: &str, span: Range<usize>) -> Location {
        let line = self.number(span.start);
        let whole = self.span(text, line);
        let start = text.floor_char_boundary(span.start).min(whole.end);
        let before = &text[whole.start..start];
        let from = before
            .char_indices()
            .nth_back(EXCERPT_LEAD)
            .map_or(whole.start, |(at, _)| whole.start + at);
        let to = text[from..whole.end]
            .char_indices()
            .nth(EXCERPT_LENGTH)
            .map_or(whole.end, |(at, _)| from + at);
        let end = text.floor_char_boundary(span.end).clamp(start, to);
        Location {
            file: file.to_owned(),
            position: Some(Position {
                line,
                column: before.chars().count() + 1,
                span,
                excerpt: text[from..to].to_owned(),
                marked: start - from..end - from,
            }),
        }
    }
}

impl Location {
    /// A whole file or folder.
    pub fn file(file: impl Into<String>) -> Self {
        Self {
            file: file.into(),
            position: None,
        }
    }

    /// A span of `text`. To locate many in one text, keep its [`Lines`].
    pub fn span(file: &str, text: &str, span: Range<usize>) -> Self {
        Lines::new(text).locate(file, text, span)
    }

    /// The line and column; a whole file counts as its start.
    pub fn line_and_column(&self) -> (usize, usize) {
        self.position
            .as_ref()
            .map_or((1, 1), |at| (at.line, at.column))
    }

    pub fn bytes(&self) -> Option<Range<usize>> {
        self.position.as_ref().map(|at| at.span.clone())
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.position {
            Some(at) => write!(f, "{}:{}:{}", self.file, at.line, at.column),
            None => f.write_str(&self.file),
        }
    }
}
