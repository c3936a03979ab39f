//! Breaking glyphs into lines, and cutting a line short.

use std::ops::Range;

use super::shaping::{Piece, Role, Shaped};

#[derive(Debug, Clone)]
pub struct Line {
    pub pieces: Range<usize>,
    pub width: f32,
    pub height: f32,
    /// It ends inside a word that was too long for any line.
    pub splits_word: bool,
    /// The dots that follow its pieces.
    pub ellipsis: Vec<Piece>,
}

impl Shaped {
    /// `empty` is the height of a line with nothing on it.
    pub fn lines(&self, size: f32, limit: f32, empty: f32) -> Vec<Line> {
        let (mut lines, mut start) = (Vec::new(), 0);
        loop {
            let (end, next, splits_word) = self.break_after(start, size, limit);
            let pieces = &self.pieces[start..end];
            let heights = pieces.iter().map(|it| self.height(it, size));
            lines.push(Line {
                width: pieces.iter().map(|it| self.width(it, size)).sum(),
                height: heights.reduce(f32::max).unwrap_or(empty),
                pieces: start..end,
                ellipsis: Vec::new(),
                splits_word,
            });
            match next {
                Some(next) => start = next,
                None => return lines,
            }
        }
    }

    /// Where the line that begins at `start` ends, where the next begins, and if that splits a word.
    fn break_after(&self, start: usize, size: f32, limit: f32) -> (usize, Option<usize>, bool) {
        let (mut width, mut word_end, mut last_gap) = (0.0, start, None);
        for (at, piece) in self.pieces.iter().enumerate().skip(start) {
            width += self.width(piece, size);
            match piece.role {
                Role::Newline => return (at, Some(at + 1), false),
                Role::Space if word_end > start => last_gap = Some((word_end, at + 1)),
                Role::Space => {}
                Role::Start if width > limit && at > start => {
                    return last_gap
                        .map_or((at, Some(at), true), |(end, next)| (end, Some(next), false));
                }
                Role::Start | Role::Mark => word_end = at + 1,
            }
        }
        let is_overlong = width > limit && word_end > start;
        (
            if is_overlong {
                word_end
            } else {
                self.pieces.len()
            },
            None,
            false,
        )
    }

    /// Ends the line with dots, after all that still fits in `limit`.
    pub fn truncate(&self, line: &mut Line, size: f32, limit: f32, keeps_words: bool) {
        let Some(last) = self.pieces[..line.pieces.end].last() else {
            return;
        };
        let face = self.styles[last.style as usize].font.face();
        face.shape("...", |glyph, _| {
            line.ellipsis.push(Piece {
                glyph,
                role: Role::Mark,
                ..*last
            });
        });
        let mut width: f32 = line.ellipsis.iter().map(|it| self.width(it, size)).sum();
        let (mut cut, mut word_cut) = ((line.pieces.start, width), None);
        for at in line.pieces.clone() {
            width += self.width(&self.pieces[at], size);
            if width > limit {
                break;
            }
            let next = self.pieces[..line.pieces.end].get(at + 1).map(|it| it.role);
            if self.pieces[at].role != Role::Space && next != Some(Role::Mark) {
                cut = (at + 1, width);
                word_cut = matches!(next, None | Some(Role::Space))
                    .then_some(cut)
                    .or(word_cut);
            }
        }
        (line.pieces.end, line.width) = word_cut.filter(|_| keeps_words).unwrap_or(cut);
    }
}
