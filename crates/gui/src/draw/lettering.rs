//! An object's text, with its strokes, marks and lines.

use glam::Vec2;
use tiny_skia::{LineJoin, Path, PathBuilder, Shader, Stroke, Transform};

use super::{
    Body, Painter, Shape,
    ink::ink,
    shape::{BEVEL, MITER},
};
use crate::{
    Bounds,
    text::{BASELINE, Piece, Role, Style, Text},
};

/// How far an italic leans.
const SLANT: f32 = -0.2;
/// The top of each line, above the baseline, as a fraction of the text size.
const UNDERLINE: f32 = -0.08;
const STRIKE: f32 = 0.26;

/// Glyphs of one style on one line.
struct Run<'a> {
    style: &'a Style,
    path: Option<Path>,
    bounds: Bounds,
    /// In pixels.
    size: f32,
}

impl Painter<'_, '_> {
    pub(super) fn lettering(&mut self, body: &Body) {
        let (object, element) = (body.object, self.layout.element(body.object.id));
        let Some(text) = element
            .text
            .as_deref()
            .filter(|_| !self.canvas.clip.is_empty())
        else {
            return;
        };
        let runs = self.runs(body, text, element.padded(body.placed.size));
        let color = object.color(if text.is_placeholder {
            "PlaceholderColor3"
        } else {
            "TextColor3"
        });
        let opacity = object.opacity("TextTransparency");
        let stroke = body.strokes.iter().copied().find(|it| body.is_on_text(*it));
        for run in &runs {
            if let Some((color, opacity)) = run.style.mark {
                self.canvas.fill(
                    Shape::square(run.bounds).path().as_ref(),
                    ink(color, opacity, None),
                );
            }
        }
        for run in &runs {
            let (thickness, join, ink) = match (run.style.stroke, stroke) {
                (Some((color, opacity, thickness)), _) => {
                    (thickness * body.placed.scale, 0, ink(color, opacity, None))
                }
                (None, Some(it)) => (
                    body.thickness(it, run.size),
                    it.item("LineJoinMode"),
                    body.stroke_ink(it),
                ),
                (None, None) => {
                    let opacity = opacity * object.opacity("TextStrokeTransparency");
                    (
                        f32::from(opacity > 0.0),
                        MITER,
                        ink(object.color("TextStrokeColor3"), opacity, None),
                    )
                }
            };
            self.outline(run, thickness, join, ink);
        }
        for run in &runs {
            let (color, opacity) = (
                run.style.color.unwrap_or(color),
                run.style.opacity.unwrap_or(opacity),
            );
            self.canvas.fill(
                run.path.as_ref(),
                ink(color, opacity, body.gradient.as_ref()),
            );
        }
        if !runs.is_empty() {
            let missing = text.shaped().missing.first();
            (self.undrawn)
                .extend(missing.map(|it| format!("characters that the font lacks, such as {it}")));
        }
    }

    fn outline(&mut self, run: &Run, thickness: f32, join: u32, ink: Shader) {
        let stroke = Stroke {
            width: thickness.min(run.size) * 2.0,
            line_join: match join {
                BEVEL => LineJoin::Bevel,
                MITER => LineJoin::Miter,
                _ => LineJoin::Round,
            },
            miter_limit: 2.0,
            ..Stroke::default()
        };
        let path = run.path.as_ref().filter(|_| thickness > 0.0);
        self.canvas
            .fill(path.and_then(|it| it.stroke(&stroke, 1.0)).as_ref(), ink);
    }

    /// `room` is the top left and the size of what padding leaves.
    fn runs<'a>(&self, body: &Body, text: &'a Text, (origin, room): (Vec2, Vec2)) -> Vec<Run<'a>> {
        let (object, scale) = (body.object, body.placed.scale);
        let (block, shaped) = (text.fit(room), text.shaped());
        let across = [0.0, 1.0, 0.5][object.item("TextXAlignment") as usize % 3];
        let mut top =
            origin.y + (room.y - block.bounds.y) * object.item("TextYAlignment") as f32 / 2.0;
        // A negative limit, which is none, stays negative.
        let limit = object.number("MaxVisibleGraphemes");
        let mut graphemes = 0.0;
        let mut runs = Vec::new();
        for line in &block.lines {
            let left = origin.x + (room.x - line.width) * across;
            let mut pen = (body.placed.corner
                + Vec2::new(left, top + line.height * BASELINE) * scale)
                .round();
            top += line.height * text.line_height;
            let is_shown = |piece: &&Piece| {
                graphemes += f32::from(piece.role != Role::Mark);
                limit < 0.0 || graphemes <= limit
            };
            let pieces = shaped.pieces[line.pieces.clone()]
                .iter()
                .chain(&line.ellipsis);
            let pieces: Vec<_> = pieces.take_while(is_shown).collect();
            // The space or newline that the line broke at.
            graphemes += f32::from(!line.splits_word);
            for pieces in pieces.chunk_by(|a, b| a.style == b.style) {
                let style = &shaped.styles[pieces[0].style as usize];
                let size = shaped.height(pieces[0], block.size) * scale;
                runs.extend(self.run(pieces, style, size, &mut pen));
            }
        }
        runs
    }

    /// Moves `pen` along the baseline, past the pieces.
    fn run<'a>(
        &self,
        pieces: &[&Piece],
        style: &'a Style,
        size: f32,
        pen: &mut Vec2,
    ) -> Option<Run<'a>> {
        let (start, mut path) = (*pen, PathBuilder::new());
        let slant = f32::from(style.font.is_italic) * SLANT;
        for piece in pieces {
            let size = size * piece.zoom;
            let at = *pen + piece.glyph.offset * size;
            pen.x += piece.glyph.advance * size;
            if self
                .canvas
                .shows(Bounds::new(at, Vec2::ZERO).grown(size * 2.0))
            {
                let place = Transform::from_row(size, 0.0, slant * size, size, at.x, at.y);
                (piece.glyph.outline().and_then(|it| it.transform(place)))
                    .inspect(|it| path.push_path(it));
            }
        }
        let width = pen.x - start.x;
        for (is_drawn, height) in [(style.is_underlined, UNDERLINE), (style.is_struck, STRIKE)] {
            let line = Bounds::new(
                start - Vec2::Y * height * size,
                Vec2::new(width, (size / 16.0).max(1.0)),
            );
            (Shape::square(line.rounded()).path().filter(|_| is_drawn))
                .inspect(|it| path.push_path(it));
        }
        let bounds = Bounds::new(start - Vec2::Y * BASELINE * size, Vec2::new(width, size));
        self.canvas.shows(bounds.grown(size)).then(|| Run {
            path: path.finish(),
            style,
            bounds,
            size,
        })
    }
}
