//! `UDim2`.

use rbx_types::{UDim, UDim2};

use super::udim::{add, negate, scale_and_offset, text};
use crate::binding::{Args, Builder, Datatype, Outcome};

impl Datatype for UDim2 {
    const NAME: &'static str = "UDim2";

    fn define(udim2: &mut Builder<Self>) {
        udim2.function("new", |args| match args.take() {
            Some(x) => Ok(Self::new(x, args.or(UDim::new(0.0, 0))?)),
            None => Ok(Self::new(scale_and_offset(args), scale_and_offset(args))),
        });
        udim2.function("fromScale", |args| {
            Ok(Self::new(
                UDim::new(args.or_zero(), 0),
                UDim::new(args.or_zero(), 0),
            ))
        });
        udim2.function("fromOffset", |args| {
            Ok(Self::new(
                UDim::new(0.0, args.or_zero()),
                UDim::new(0.0, args.or_zero()),
            ))
        });
        udim2.field("X", |this| this.x);
        udim2.field("Y", |this| this.y);
        udim2.aliases(&[("Width", "X"), ("Height", "Y")]);
        udim2.method("Lerp", |this, args| {
            let (goal, alpha): (Self, _) = (args.next()?, args.next()?);
            Ok(Self::new(
                lerp(this.x, goal.x, alpha),
                lerp(this.y, goal.y, alpha),
            ))
        });
        udim2.metamethod("__add", |args| each_axis(args, add));
        udim2.metamethod("__sub", |args| each_axis(args, |a, b| add(a, negate(b))));
        udim2.metamethod("__unm", |args| {
            let this: Self = args.next()?;
            Ok(Self::new(negate(this.x), negate(this.y)))
        });
        udim2.comparable();
        udim2.text(|this| format!("{{{}}}, {{{}}}", text(this.x), text(this.y)));
    }
}

fn each_axis(args: &mut Args, combine: fn(UDim, UDim) -> UDim) -> Outcome<UDim2> {
    let (a, b): (UDim2, UDim2) = (args.next()?, args.next()?);
    Ok(UDim2::new(combine(a.x, b.x), combine(a.y, b.y)))
}

/// Roblox's reference does not say how the offset is rounded. This is the nearest pixel.
fn lerp(from: UDim, to: UDim, alpha: f32) -> UDim {
    let between = |from: f32, to: f32| from + (to - from) * alpha;
    let offset = between(from.offset as f32, to.offset as f32);
    UDim::new(between(from.scale, to.scale), offset.round() as i32)
}
