//! `Ray`.

use glam::Vec3;
use rbx_types::Ray;

use crate::binding::{Builder, Datatype};
use crate::digits;
use crate::variant::{from_stored, to_stored};

impl Datatype for Ray {
    const NAME: &'static str = "Ray";

    fn define(ray: &mut Builder<Self>) {
        ray.function("new", |args| {
            Ok(Self::new(
                to_stored(args.or(Vec3::ZERO)?),
                to_stored(args.or(Vec3::ZERO)?),
            ))
        });
        ray.field("Origin", |this| from_stored(this.origin));
        ray.field("Direction", |this| from_stored(this.direction));
        ray.field("Unit", |this| {
            let direction = from_stored(this.direction);
            Self::new(this.origin, to_stored(direction / direction.length()))
        });
        ray.method("ClosestPoint", |this, args| {
            Ok(closest_point(this, args.next()?))
        });
        ray.method("Distance", |this, args| {
            let point = args.next()?;
            Ok(closest_point(this, point).distance(point))
        });
        ray.comparable();
        ray.text(|this| {
            let text = |vector| digits::exact(from_stored(vector).to_array());
            format!("{{{}}}, {{{}}}", text(this.origin), text(this.direction))
        });
    }
}

/// Right only for a unit ray, as Roblox's reference warns of its own.
fn closest_point(ray: Ray, point: Vec3) -> Vec3 {
    let (origin, direction) = (from_stored(ray.origin), from_stored(ray.direction));
    origin + direction * direction.dot(point - origin).max(0.0)
}
