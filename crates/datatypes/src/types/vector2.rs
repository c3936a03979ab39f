//! `Vector2`.

use glam::Vec2;

use super::vector::vector_members;
use crate::binding::{Args, Builder, Datatype, Outcome};
use crate::digits;

impl Datatype for Vec2 {
    const NAME: &'static str = "Vector2";

    fn define(vector: &mut Builder<Self>) {
        vector.function("new", |args| Ok(Self::new(args.or_zero(), args.or_zero())));
        vector.constant("zero", || Self::ZERO);
        vector.constant("one", || Self::ONE);
        vector.constant("xAxis", || Self::X);
        vector.constant("yAxis", || Self::Y);
        vector.field("X", |this| this.x);
        vector.field("Y", |this| this.y);
        vector.aliases(&[("x", "X"), ("y", "Y")]);
        vector_members!(vector);
        vector.method("Cross", |this, args| Ok(this.perp_dot(args.next()?)));
        vector.method("FuzzyEq", |this, args| {
            Ok(this.abs_diff_eq(args.next()?, args.or(1e-5)?))
        });
        vector.method("Angle", |this, args| {
            let other = args.next()?;
            let angle = this.perp_dot(other).atan2(this.dot(other));
            Ok(if args.or(false)? { angle } else { angle.abs() })
        });
        vector.metamethod("__add", |args| {
            Ok(args.next::<Self>()? + args.next::<Self>()?)
        });
        vector.metamethod("__sub", |args| {
            Ok(args.next::<Self>()? - args.next::<Self>()?)
        });
        vector.metamethod("__mul", |args| Ok(factor(args)? * factor(args)?));
        vector.metamethod("__div", |args| Ok(factor(args)? / factor(args)?));
        vector.metamethod("__idiv", |args| Ok((factor(args)? / factor(args)?).floor()));
        vector.metamethod("__unm", |args| Ok(-args.next::<Self>()?));
        vector.comparable();
        vector.text(|this| digits::exact(this.to_array()));
    }
}

fn factor(args: &mut Args) -> Outcome<Vec2> {
    args.take().map(Vec2::splat).map_or_else(|| args.next(), Ok)
}
