//! The embedded faces, which stand in for all of Roblox's fonts.

use std::{cell::RefCell, sync::LazyLock};

use glam::Vec2;
use rustc_hash::FxHashMap;
use swash::{
    FontRef,
    scale::ScaleContext,
    shape::ShapeContext,
    zeno::{Command, PathData},
};
use tiny_skia::{Path, PathBuilder};

/// How far below the top of its line a baseline is. Roblox's text size is the height of a line.
pub const BASELINE: f32 = 0.79;

const MONOSPACED: [&str; 4] = ["Code", "Inconsolata", "Mono", "PressStart2P"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Face {
    Regular,
    Medium,
    Bold,
    Mono,
    Emoji,
    Symbols,
}

/// One of Roblox's fonts.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Font {
    pub weight: u16,
    pub is_italic: bool,
    is_mono: bool,
    /// `Enum.Font.Legacy` is drawn larger than its text size.
    pub zoom: f32,
}

/// Lengths are fractions of the text size.
#[derive(Debug, Clone, Copy)]
pub struct Glyph {
    pub face: Face,
    pub id: u16,
    pub offset: Vec2,
    pub advance: f32,
}

thread_local! {
    static SHAPER: RefCell<ShapeContext> = RefCell::default();
    static OUTLINES: RefCell<FxHashMap<(Face, u16), Option<Path>>> = RefCell::default();
}

impl Default for Font {
    fn default() -> Self {
        Self::of(&rbx_types::Font::regular(""))
    }
}

impl Font {
    pub fn of(font: &rbx_types::Font) -> Self {
        let font_without_family = Self {
            weight: font.weight.as_u16(),
            is_italic: font.style == rbx_types::FontStyle::Italic,
            is_mono: false,
            zoom: 1.0,
        };
        font_without_family.in_family(&font.family)
    }

    /// `family` is its name or its address.
    pub fn in_family(self, family: &str) -> Self {
        Self {
            is_mono: MONOSPACED.iter().any(|it| family.contains(it)),
            zoom: if family.contains("Legacy") { 1.5 } else { 1.0 },
            ..self
        }
    }

    /// The face that has this character.
    pub fn face_for(self, character: char) -> Option<Face> {
        [
            self.face(),
            Face::Emoji,
            Face::Mono,
            Face::Regular,
            Face::Symbols,
        ]
        .into_iter()
        .find(|face| face.loaded().1.map(character) != 0)
    }

    pub fn face(self) -> Face {
        match self.weight {
            _ if self.is_mono => Face::Mono,
            ..=400 => Face::Regular,
            401..=500 => Face::Medium,
            _ => Face::Bold,
        }
    }
}

impl Face {
    fn loaded(self) -> &'static (FontRef<'static>, swash::Charmap<'static>) {
        static FACES: LazyLock<[(FontRef, swash::Charmap); 6]> = LazyLock::new(|| {
            [
                damascene_fonts_roboto::ROBOTO_REGULAR,
                damascene_fonts_roboto::ROBOTO_MEDIUM,
                damascene_fonts_roboto::ROBOTO_BOLD,
                epaint_default_fonts::HACK_REGULAR,
                epaint_default_fonts::NOTO_EMOJI_REGULAR,
                epaint_default_fonts::EMOJI_ICON,
            ]
            .map(|data| FontRef::from_index(data, 0).expect("the embedded fonts are valid"))
            .map(|font| (font, font.charmap()))
        });
        &FACES[self as usize]
    }

    /// The size of its em square, as a fraction of the height of a line.
    fn em(self) -> f32 {
        match self {
            Self::Regular | Self::Medium | Self::Bold => 0.853,
            Self::Mono | Self::Emoji | Self::Symbols => 0.78,
        }
    }

    /// Gives each glyph with the byte at which its grapheme starts, if it is the first of that.
    pub fn shape(self, text: &str, mut each: impl FnMut(Glyph, Option<usize>)) {
        SHAPER.with_borrow_mut(|context| {
            let builder = context.builder(self.loaded().0).size(self.em());
            // A ligature would count as one grapheme, and could not be broken.
            let mut shaper = builder.features([("liga", 0)]).build();
            shaper.add_str(text);
            shaper.shape_with(|cluster| {
                let mut start = Some(cluster.source.start as usize);
                for it in cluster.glyphs {
                    let glyph = Glyph {
                        face: self,
                        id: it.id,
                        offset: Vec2::new(it.x, -it.y),
                        advance: it.advance,
                    };
                    each(glyph, start.take());
                }
            });
        });
    }

    fn outline(self, id: u16) -> Option<Path> {
        let font = self.loaded().0;
        let outline = ScaleContext::new()
            .builder(font)
            .build()
            .scale_outline(id)?;
        let mut path = PathBuilder::new();
        for command in outline.path().commands() {
            match command {
                Command::MoveTo(to) => path.move_to(to.x, to.y),
                Command::LineTo(to) => path.line_to(to.x, to.y),
                Command::QuadTo(a, to) => path.quad_to(a.x, a.y, to.x, to.y),
                Command::CurveTo(a, b, to) => path.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y),
                Command::Close => path.close(),
            }
        }
        let unit = self.em() / f32::from(font.metrics(&[]).units_per_em);
        (path.finish()?).transform(tiny_skia::Transform::from_scale(unit, -unit))
    }
}

impl Glyph {
    /// From its origin on the baseline, at a text size of 1. A space has none.
    pub fn outline(self) -> Option<Path> {
        OUTLINES.with_borrow_mut(|known| {
            let outline = known.entry((self.face, self.id));
            outline
                .or_insert_with(|| self.face.outline(self.id))
                .clone()
        })
    }
}
