//! An ImageLabel's or ImageButton's image, if the user has supplied it.

use std::rc::Rc;

use glam::Vec2;
use rbx_types::Variant;
use rustc_hash::FxHashMap;
use tiny_skia::{FilterQuality, IntRect, Pattern, Pixmap, SpreadMode, Transform};

use super::{Body, Painter, Scenery, Shape};
use crate::{Bounds, LONGEST_SIDE};

/// Of `Enum.ScaleType`.
const SLICE: u32 = 1;
const TILE: u32 = 2;
const FIT: u32 = 3;
const CROP: u32 = 4;

pub struct Decoded<'a> {
    scenery: &'a dyn Scenery,
    /// The error is what to say of the asset.
    known: FxHashMap<String, Result<Rc<Pixmap>, &'static str>>,
}

impl<'a> Decoded<'a> {
    pub fn new(scenery: &'a dyn Scenery) -> Self {
        let known = FxHashMap::default();
        Self { scenery, known }
    }

    fn get(&mut self, address: &str) -> Result<Rc<Pixmap>, &'static str> {
        let decode = || {
            let bytes = self.scenery.image(address).ok_or("")?;
            let mut header = png::Decoder::new(std::io::Cursor::new(&bytes));
            let size = header.read_header_info().map(|it| it.width.max(it.height));
            if size.is_ok_and(|it| it > LONGEST_SIDE) {
                return Err(", whose file has too many pixels");
            }
            (Pixmap::decode_png(&bytes).map(Rc::new)).or(Err(", whose file is not a PNG"))
        };
        self.known
            .entry(address.to_owned())
            .or_insert_with(decode)
            .clone()
    }
}

impl Painter<'_, '_> {
    pub(super) fn image(&mut self, body: &Body) {
        let (object, bounds) = (body.object, body.shape.bounds);
        let (address, opacity) = (object.text("Image"), object.opacity("ImageTransparency"));
        if address.is_empty() || opacity == 0.0 || !self.canvas.shows(bounds) {
            return;
        }
        let image = match self.images.get(&address) {
            Ok(image) => image,
            Err(why) => {
                return self.placeholder(body, format!("the image {address}{why}"));
            }
        };
        let (corner, size) = (
            object.vector("ImageRectOffset"),
            object.vector("ImageRectSize"),
        );
        let cut = cut_out(&image, Bounds::new(corner, size));
        if let Some(outer) = self.open_layer(body) {
            self.scale(body, cut.as_ref().unwrap_or(&image));
            self.merge(outer, body, (object.color("ImageColor3"), opacity));
        }
    }

    fn scale(&mut self, body: &Body, image: &Pixmap) {
        let (object, bounds, size) = (body.object, body.shape.bounds, size_of(image));
        let centered = |zoom: f32| Bounds::new(bounds.center() - size * zoom / 2.0, size * zoom);
        match object.item("ScaleType") {
            SLICE if let Some(Variant::Rect(center)) = object.get("SliceCenter") => {
                let [min, max] = [center.min, center.max]
                    .map(|it| Vec2::new(it.x, it.y).min(size).max(Vec2::ZERO));
                self.slice(body, image, Bounds { min, max });
            }
            TILE => {
                let tile = object.length("TileSize").of(body.placed.size) * body.placed.scale;
                self.stretch(
                    body,
                    image,
                    Bounds::new(bounds.min, tile),
                    bounds,
                    SpreadMode::Repeat,
                );
            }
            other => {
                let target = match other {
                    FIT => centered((bounds.size() / size).min_element()),
                    CROP => centered((bounds.size() / size).max_element()),
                    _ => bounds,
                };
                self.stretch(body, image, target, target, SpreadMode::Pad);
            }
        }
    }

    /// The corners keep their size, unless they would overlap.
    fn slice(&mut self, body: &Body, image: &Pixmap, center: Bounds) {
        let (bounds, size) = (body.shape.bounds, size_of(image));
        let (before, after) = (center.min, size - center.max);
        let zoom = body.object.number("SliceScale") * body.placed.scale;
        let zoom = zoom.min((bounds.size() / (before + after)).min_element());
        let from = [
            Vec2::ZERO,
            center.min,
            center.max.max(center.min + 1.0),
            size,
        ];
        let to = [
            bounds.min,
            bounds.min + before * zoom,
            bounds.max - after * zoom,
            bounds.max,
        ];
        for (x, y) in (0..9).map(|it| (it % 3, it / 3)) {
            let cell = |edges: [Vec2; 4]| Bounds {
                min: Vec2::new(edges[x].x, edges[y].y),
                max: Vec2::new(edges[x + 1].x, edges[y + 1].y),
            };
            if let Some(part) = cut_out(image, cell(from)) {
                let target = cell(to).rounded();
                self.stretch(body, &part, target, target, SpreadMode::Pad);
            }
        }
    }

    /// Fills `area` with the image as it is when it covers `target`.
    fn stretch(
        &mut self,
        body: &Body,
        image: &Pixmap,
        target: Bounds,
        area: Bounds,
        spread: SpreadMode,
    ) {
        let zoom = target.size() / size_of(image);
        let place = Transform::from_row(zoom.x, 0.0, 0.0, zoom.y, target.min.x, target.min.y);
        let quality = match body.object.item("ResampleMode") {
            0 => FilterQuality::Bilinear,
            _ => FilterQuality::Nearest,
        };
        let pattern = Pattern::new(image.as_ref(), spread, quality, 1.0, place);
        self.canvas
            .fill(Shape::square(area).path().as_ref(), pattern);
    }
}

fn size_of(image: &Pixmap) -> Vec2 {
    Vec2::new(image.width() as f32, image.height() as f32)
}

fn cut_out(image: &Pixmap, part: Bounds) -> Option<Pixmap> {
    let [left, top, right, bottom] =
        [part.min.x, part.min.y, part.max.x, part.max.y].map(|it| it as i32);
    image.clone_rect(IntRect::from_ltrb(left, top, right, bottom)?)
}
