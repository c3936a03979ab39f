//! Pixels, with a rectangle that painting is clipped to.

use glam::Vec2;
use tiny_skia::{
    BlendMode, FillRule, Mask, Paint, Path, PathBuilder, PathSegment, Pixmap, Shader, Transform,
};

use crate::{Bounds, source::tame};

/// tiny-skia panics on some curves whose points are millions of pixels away.
const FARTHEST: f32 = 32_000.0;

pub struct Canvas {
    pub pixmap: Pixmap,
    /// The part of the screen that it covers.
    pub area: Bounds,
    pub clip: Bounds,
    /// From the coordinates of paths to those of the screen.
    pub transform: Transform,
    /// How many pixels have been painted.
    pub painted: f32,
    /// All zero between fills, so that a clipped fill costs only its own area.
    mask: Option<Mask>,
}

impl Canvas {
    /// The edges of `area` must lie between pixels.
    pub fn new(area: Bounds) -> Option<Self> {
        let size = area.size();
        Some(Self {
            pixmap: Pixmap::new(size.x as u32, size.y as u32)?,
            clip: area,
            transform: Transform::identity(),
            painted: size.element_product(),
            mask: None,
            area,
        })
    }

    /// The pixels of the screen that painting in `local` could touch, were there no clip.
    pub fn reach(&self, local: Bounds) -> Bounds {
        let Bounds { min, max } = local;
        let mut corners = [min, max, min.with_x(max.x), min.with_y(max.y)].map(point);
        self.transform.map_points(&mut corners);
        let corners = corners.map(|it| Vec2::new(it.x, it.y));
        Bounds {
            min: corners.into_iter().fold(Vec2::INFINITY, Vec2::min).floor(),
            max: corners
                .into_iter()
                .fold(Vec2::NEG_INFINITY, Vec2::max)
                .ceil(),
        }
    }

    pub fn shows(&self, local: Bounds) -> bool {
        !self
            .reach(local)
            .within(self.clip)
            .within(self.area)
            .is_empty()
    }

    pub fn fill(&mut self, path: Option<&Path>, shader: Shader) {
        self.blend(path, shader, BlendMode::SourceOver);
    }

    pub fn blend(&mut self, path: Option<&Path>, mut shader: Shader, blend_mode: BlendMode) {
        let Some(path) = path else { return };
        let edges = path.bounds();
        let reach = self.reach(Bounds {
            min: Vec2::new(edges.left(), edges.top()),
            max: Vec2::new(edges.right(), edges.bottom()),
        });
        let (reach, shown) = (
            reach.within(self.area),
            reach.within(self.area).within(self.clip),
        );
        if shown.is_empty() {
            return;
        }
        self.painted += reach.size().element_product();
        let is_clipped = shown != reach;
        if is_clipped {
            self.set_mask(shown, u8::MAX);
        }
        let transform = (self.transform).post_translate(-self.area.min.x, -self.area.min.y);
        shader.transform(transform);
        let paint = Paint {
            shader,
            blend_mode,
            ..Paint::default()
        };
        if let Some(path) = reined_in(path, transform) {
            let mask = self.mask.as_ref().filter(|_| is_clipped);
            (self.pixmap).fill_path(
                &path,
                &paint,
                FillRule::Winding,
                Transform::identity(),
                mask,
            );
        }
        if is_clipped {
            self.set_mask(shown, 0);
        }
    }

    fn set_mask(&mut self, part: Bounds, value: u8) {
        let (width, height) = (self.pixmap.width(), self.pixmap.height());
        let mask = (self.mask)
            .get_or_insert_with(|| Mask::new(width, height).expect("as large as the pixmap"));
        let Bounds { min, max } = part.moved(-self.area.min);
        let rows = mask.data_mut().chunks_mut(width as usize);
        for row in rows.take(max.y as usize).skip(min.y as usize) {
            row[min.x as usize..max.x as usize].fill(value);
        }
    }
}

/// The path in pixels, with each point no further off than the rasteriser can reckon with.
fn reined_in(path: &Path, transform: Transform) -> Option<Path> {
    let near = |mut it: tiny_skia::Point| {
        transform.map_point(&mut it);
        Vec2::new(it.x, it.y).map(|it| tame(it).clamp(-FARTHEST, FARTHEST))
    };
    let mut reined = PathBuilder::with_capacity(path.len(), path.points().len());
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(to) => reined.move_to(near(to).x, near(to).y),
            PathSegment::LineTo(to) => reined.line_to(near(to).x, near(to).y),
            PathSegment::QuadTo(a, to) => {
                let [a, to] = [a, to].map(near);
                reined.quad_to(a.x, a.y, to.x, to.y);
            }
            PathSegment::CubicTo(a, b, to) => {
                let [a, b, to] = [a, b, to].map(near);
                reined.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y);
            }
            PathSegment::Close => reined.close(),
        }
    }
    reined.finish()
}

pub fn point(it: Vec2) -> tiny_skia::Point {
    tiny_skia::Point::from_xy(it.x, it.y)
}
