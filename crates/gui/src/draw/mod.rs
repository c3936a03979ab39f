//! From a scene to a PNG.

mod body;
mod canvas;
mod image;
mod ink;
mod lettering;
mod shape;

use std::collections::BTreeSet;

use glam::{Vec2, Vec3};
use tiny_skia::Pixmap;

use self::{body::Body, canvas::Canvas, image::Decoded, shape::Shape};
use crate::{Bounds, Id, Item, LONGEST_SIDE, Layout, Refusal, limits::MOST_PAINT, scene::Part};

/// What a picture needs that the tree does not hold.
pub trait Scenery: Sync {
    /// The PNG for an asset's address, if there is one.
    fn image(&self, address: &str) -> Option<Vec<u8>>;
    /// The colour that stands for the 3D world.
    fn backdrop(&self) -> Vec3;
}

pub struct Picture {
    pub png: Vec<u8>,
    /// What is shown as a placeholder, in words.
    pub undrawn: BTreeSet<String>,
}

struct Painter<'a, 'b> {
    layout: &'a mut Layout<'b>,
    canvas: Canvas,
    images: Decoded<'a>,
    undrawn: BTreeSet<String>,
}

impl Layout<'_> {
    /// The screen as the ScreenGuis under `root` fill it.
    pub fn draw(&mut self, root: Id, scenery: &dyn Scenery) -> Result<Picture, Refusal> {
        let scene = self.scene(root)?;
        let screen = Some(scene.screen).filter(|it| it.size().max_element() <= LONGEST_SIDE as f32);
        let mut canvas = screen.and_then(Canvas::new).ok_or(Refusal::BadSize)?;
        canvas
            .pixmap
            .fill(ink::color(scenery.backdrop().extend(1.0)));
        let top_bar = self
            .object(root)
            .source
            .screen()
            .map_or(Vec2::ZERO, |it| it.top_bar);
        let mut painter = Painter {
            layout: self,
            images: Decoded::new(scenery),
            undrawn: BTreeSet::new(),
            canvas,
        };
        painter.paint(&scene.items)?;
        for (id, class) in scene.strangers {
            let body = Body::new(painter.layout.object(id), painter.layout.place(id));
            painter.aim(&body, scene.screen);
            painter.outline_placeholder(&body, format!("a {class}"));
        }
        painter.mark_top_bar(top_bar);
        let picture = Picture {
            png: encode(&painter.canvas.pixmap),
            undrawn: painter.undrawn,
        };
        self.unless_refused(picture)
    }
}

impl Painter<'_, '_> {
    fn paint(&mut self, mut items: &[Item]) -> Result<(), Refusal> {
        while let [item, rest @ ..] = items {
            let body = Body::new(self.layout.object(item.id), item.placed);
            items = rest;
            self.aim(&body, item.clip);
            match item.part {
                Part::Body => self.body(&body),
                Part::ScrollBars => self.scroll_bars(&body),
                Part::Group(count) => {
                    self.group(&body, &rest[..count])?;
                    items = &rest[count..];
                }
            }
            if self.canvas.painted > MOST_PAINT {
                return Err(Refusal::TooMuchPaint);
            }
        }
        Ok(())
    }

    fn aim(&mut self, body: &Body, clip: Bounds) {
        let center = body.shape.bounds.center();
        self.canvas.clip = clip;
        self.canvas.transform =
            tiny_skia::Transform::from_rotate_at(body.placed.rotation, center.x, center.y);
    }

    /// A CanvasGroup is painted apart, and then tinted, faded and rounded as one.
    fn group(&mut self, body: &Body, members: &[Item]) -> Result<(), Refusal> {
        let clip = self.canvas.clip;
        self.shadows(body);
        if let Some(outer) = self.open_layer(body) {
            self.background(body, None);
            self.paint(members)?;
            self.aim(body, clip);
            let tint = (
                body.object.color("GroupColor3"),
                body.object.opacity("GroupTransparency"),
            );
            self.merge(outer, body, tint);
        }
        self.strokes(body);
        Ok(())
    }

    /// Swaps in a clear canvas for what shows of the body, and gives the one that it replaces.
    fn open_layer(&mut self, body: &Body) -> Option<Canvas> {
        let outer = &self.canvas;
        let mut layer = Canvas::new(
            outer
                .reach(body.shape.bounds)
                .within(outer.clip)
                .within(outer.area),
        )?;
        layer.transform = outer.transform;
        layer.painted += outer.painted;
        Some(std::mem::replace(&mut self.canvas, layer))
    }

    /// Makes `outer` the canvas again, and paints the body's shape there with what the present one holds.
    fn merge(&mut self, outer: Canvas, body: &Body, (rgb, opacity): (Vec3, f32)) {
        let mut layer = std::mem::replace(&mut self.canvas, outer);
        if rgb != Vec3::ONE || opacity < 1.0 || body.gradient.is_some() {
            let all = Shape::square(body.shape.bounds.grown(2.0)).path();
            let tint = ink::ink(rgb, opacity, body.gradient.as_ref());
            layer.blend(all.as_ref(), tint, tiny_skia::BlendMode::Modulate);
        }
        self.canvas.painted = layer.painted;
        let upright = self.canvas.transform.invert().unwrap_or_default();
        let place = upright.pre_translate(layer.area.min.x, layer.area.min.y);
        let (spread, quality) = (
            tiny_skia::SpreadMode::Pad,
            tiny_skia::FilterQuality::Nearest,
        );
        let pattern = tiny_skia::Pattern::new(layer.pixmap.as_ref(), spread, quality, 1.0, place);
        self.canvas.fill(body.shape.path().as_ref(), pattern);
    }

    /// Shows where Roblox's own buttons lie over a game's GUI.
    fn mark_top_bar(&mut self, bar: Vec2) {
        let buttons = Bounds {
            min: Vec2::new(16.0, 12.0),
            max: bar - Vec2::new(8.0, 2.0),
        };
        (self.canvas.clip, self.canvas.transform) = (self.canvas.area, Default::default());
        let path = Shape::new(buttons, [bar.y; 4]).path();
        self.canvas
            .fill(path.as_ref(), ink::ink(Vec3::splat(0.07), 0.7, None));
    }
}

/// Every pixel is opaque, so the premultiplied bytes are also the plain ones.
fn encode(pixmap: &Pixmap) -> Vec<u8> {
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_filter(png::Filter::Up);
    let written =
        (encoder.write_header()).and_then(|mut writer| writer.write_image_data(pixmap.data()));
    written.expect("a pixmap's data has its size, and a Vec takes any");
    png
}
