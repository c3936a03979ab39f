//! From styled text to glyphs, at no particular size.

use super::{
    font::{Face, Glyph},
    rich::{Case, Span, Style},
};

const SMALL_CAPS: f32 = 0.8;

#[derive(Default)]
pub struct Shaped {
    pub pieces: Vec<Piece>,
    pub styles: Vec<Style>,
    /// The characters that no face has.
    pub missing: Vec<char>,
}

#[derive(Debug, Clone, Copy)]
pub struct Piece {
    pub glyph: Glyph,
    pub role: Role,
    /// An index into the styles.
    pub style: u32,
    /// How much smaller than its style's size it is drawn.
    pub zoom: f32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The first glyph of a grapheme, and the others.
    Start,
    Mark,
    Space,
    Newline,
}

/// Controls, joiners and the selectors of emoji, which take no room.
fn is_invisible(it: char) -> bool {
    (it.is_control() && !['\n', '\t'].contains(&it))
        || matches!(it, '\u{200b}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{1f3fb}'..='\u{1f3ff}')
}

/// Games often use these marks, of which the faces have only the heavy forms.
fn look_alike(it: char) -> char {
    match it {
        '✓' => '✔',
        '✕' | '✗' | '✘' => '✖',
        _ => it,
    }
}

impl Shaped {
    pub fn new(spans: Vec<Span>) -> Self {
        let mut this = Self::default();
        for (text, style) in spans {
            this.styles.push(style);
            let (mut run, mut manner) = (String::new(), (Face::Regular, 1.0));
            for character in text.chars().filter(|it| !is_invisible(*it)).map(look_alike) {
                let face = style.font.face_for(character);
                if face.is_none() && !character.is_whitespace() {
                    this.missing.push(character);
                }
                let is_small = style.case == Case::SmallCaps && character.is_lowercase();
                let next = (
                    face.unwrap_or(style.font.face()),
                    if is_small { SMALL_CAPS } else { 1.0 },
                );
                if next != manner || character == '\n' {
                    this.add(&std::mem::take(&mut run), manner, false);
                    manner = next;
                }
                match (character, style.case) {
                    ('\n', _) => this.add(" ", manner, true),
                    ('\t', _) => run.push_str("    "),
                    (_, Case::AsWritten) => run.push(character),
                    _ => run.extend(character.to_uppercase()),
                }
            }
            this.add(&run, manner, false);
        }
        this
    }

    fn add(&mut self, run: &str, (face, zoom): (Face, f32), is_newline: bool) {
        if run.is_empty() {
            return;
        }
        let style = self.styles.len() as u32 - 1;
        face.shape(run, |glyph, start| {
            let role = match start {
                _ if is_newline => Role::Newline,
                Some(at) if run.as_bytes()[at] == b' ' => Role::Space,
                Some(_) => Role::Start,
                None => Role::Mark,
            };
            self.pieces.push(Piece {
                glyph,
                role,
                style,
                zoom,
            });
        });
    }

    /// The height of a line of this piece, in text of this size.
    pub fn height(&self, piece: &Piece, size: f32) -> f32 {
        let style = &self.styles[piece.style as usize];
        style.size.unwrap_or(size) * style.font.zoom
    }

    pub fn width(&self, piece: &Piece, size: f32) -> f32 {
        piece.glyph.advance * piece.zoom * self.height(piece, size)
    }
}
