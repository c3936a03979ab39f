//! `Rect`.

use glam::Vec2;
use rbx_types::{Rect, Vector2};

use crate::binding::{Builder, Datatype};
use crate::digits;

impl Datatype for Rect {
    const NAME: &'static str = "Rect";

    fn define(rect: &mut Builder<Self>) {
        rect.function("new", |args| {
            let mut corner =
                || (args.take()).unwrap_or_else(|| Vec2::new(args.or_zero(), args.or_zero()));
            let (a, b) = (corner(), corner());
            let [min, max] = [a.min(b), a.max(b)].map(|corner| Vector2::new(corner.x, corner.y));
            Ok(Self::new(min, max))
        });
        rect.field("Min", |this| Vec2::new(this.min.x, this.min.y));
        rect.field("Max", |this| Vec2::new(this.max.x, this.max.y));
        rect.field("Width", |this| this.max.x - this.min.x);
        rect.field("Height", |this| this.max.y - this.min.y);
        rect.comparable();
        rect.text(|Self { min, max }| digits::exact([min.x, min.y, max.x, max.y]));
    }
}
