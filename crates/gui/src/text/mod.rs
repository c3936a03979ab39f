//! An object's text: what it says, and how it fits the room that it has.

mod font;
mod lines;
mod rich;
mod shaping;

use std::cell::OnceCell;

use glam::Vec2;
use rbx_types::Variant;

pub use self::rich::parse_color;
pub(crate) use self::{
    font::BASELINE,
    rich::Style,
    shaping::{Piece, Role},
};
use self::{font::Font, lines::Line, shaping::Shaped};
use crate::Object;

/// Roblox draws no larger text.
const LARGEST: f32 = 100.0;

/// Text that was measured to fit must fit again, whatever the rounding of its room.
const SLACK: f32 = 0.05;

/// Of `Enum.TextTruncate`.
const NO_TRUNCATION: u32 = 0;
const AT_END: u32 = 1;

pub struct Text {
    written: String,
    is_rich: bool,
    font: Font,
    size: f32,
    /// The smallest and the largest that it may have.
    sizes: (f32, f32),
    is_scaled: bool,
    wraps: bool,
    truncation: u32,
    pub line_height: f32,
    pub is_placeholder: bool,
    shaped: OnceCell<Shaped>,
}

/// Text as it is shown.
pub struct Block {
    pub lines: Vec<Line>,
    pub size: f32,
    pub bounds: Vec2,
    pub fits: bool,
}

/// An object's text without its markup.
pub fn content_text(object: Object) -> String {
    let spans = rich::spans(
        &object.text("Text"),
        object.flag("RichText"),
        Font::default(),
    );
    spans.into_iter().map(|span| span.0).collect()
}

/// The size of text that wraps at `width`.
pub fn measure_text(
    text: &str,
    is_rich: bool,
    font: &rbx_types::Font,
    size: f32,
    width: f32,
) -> Vec2 {
    let text = Text {
        is_rich,
        wraps: true,
        ..Text::new(text.to_owned(), Font::of(font), crate::source::tame(size))
    };
    text.natural_size(width)
}

impl Text {
    fn new(written: String, font: Font, size: f32) -> Self {
        Self {
            is_rich: false,
            sizes: (1.0, LARGEST),
            is_scaled: false,
            wraps: false,
            truncation: NO_TRUNCATION,
            line_height: 1.0,
            is_placeholder: false,
            shaped: OnceCell::new(),
            written,
            font,
            size,
        }
    }

    pub fn read(object: Object) -> Option<Self> {
        let Some(Variant::Font(font)) = object.get("FontFace") else {
            return None;
        };
        let (own, is_scaled) = (object.text("Text"), object.flag("TextScaled"));
        let is_placeholder = own.is_empty();
        let written = if is_placeholder {
            object.text("PlaceholderText")
        } else {
            own
        };
        Some(Self {
            is_rich: object.flag("RichText"),
            wraps: is_scaled || object.flag("TextWrapped"),
            truncation: object.item("TextTruncate"),
            line_height: object.number("LineHeight").clamp(0.0, 3.0),
            is_scaled,
            is_placeholder,
            ..Self::new(written, Font::of(&font), object.number("TextSize"))
        })
    }

    pub fn limit_size(&mut self, min: f32, max: f32) {
        let min = min.clamp(1.0, LARGEST);
        self.sizes = (min, max.clamp(min, LARGEST));
    }

    pub fn shaped(&self) -> &Shaped {
        (self.shaped)
            .get_or_init(|| Shaped::new(rich::spans(&self.written, self.is_rich, self.font)))
    }

    /// What it needs to be shown whole, if it may wrap at `width`.
    pub fn natural_size(&self, width: f32) -> Vec2 {
        self.bounds(&self.lines(self.own_size(), width))
    }

    pub fn fit(&self, room: Vec2) -> Block {
        let size = if self.is_scaled {
            self.largest_in(room)
        } else {
            self.own_size()
        };
        let mut lines = self.lines(size, room.x);
        let fits = self.is_within(&lines, room);
        let mut has_lost_lines = false;
        if self.wraps || self.truncation != NO_TRUNCATION {
            let mut top = 0.0;
            let shown = lines.iter().take_while(|line| {
                let bottom = top + line.height;
                top += line.height * self.line_height;
                bottom <= room.y + SLACK
            });
            let shown = shown.count().max(1);
            has_lost_lines = shown < lines.len();
            lines.truncate(shown);
        }
        let last = lines.len() - 1;
        for (at, line) in lines.iter_mut().enumerate() {
            let is_cut = line.width > room.x + SLACK || (has_lost_lines && at == last);
            if is_cut && self.truncation != NO_TRUNCATION {
                (self.shaped()).truncate(line, size, room.x, self.truncation == AT_END);
            }
        }
        Block {
            bounds: self.bounds(&lines),
            lines,
            size,
            fits,
        }
    }

    fn own_size(&self) -> f32 {
        self.size.clamp(self.sizes.0, self.sizes.1)
    }

    fn lines(&self, size: f32, width: f32) -> Vec<Line> {
        let limit = if self.wraps {
            width + SLACK
        } else {
            f32::INFINITY
        };
        self.shaped().lines(size, limit, size * self.font.zoom)
    }

    fn bounds(&self, lines: &[Line]) -> Vec2 {
        let width = lines.iter().map(|it| it.width).fold(0.0, f32::max);
        let height = lines.split_last().map_or(0.0, |(last, others)| {
            last.height
                + others
                    .iter()
                    .map(|it| it.height * self.line_height)
                    .sum::<f32>()
        });
        Vec2::new(width.ceil(), height)
    }

    fn is_within(&self, lines: &[Line], room: Vec2) -> bool {
        lines.iter().all(|it| it.width <= room.x + SLACK) && self.bounds(lines).y <= room.y + SLACK
    }

    /// The largest whole size at which it fits with no word split.
    fn largest_in(&self, room: Vec2) -> f32 {
        let (mut fitting, mut too_large) = (self.sizes.0.floor(), self.sizes.1.floor() + 1.0);
        while too_large - fitting > 1.0 {
            let size = ((fitting + too_large) / 2.0).floor();
            let lines = self.lines(size, room.x);
            match self.is_within(&lines, room) && !lines.iter().any(|it| it.splits_word) {
                true => fitting = size,
                false => too_large = size,
            }
        }
        fitting
    }
}
