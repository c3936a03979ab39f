//! `UDim`.

use rbx_types::UDim;

use crate::binding::{Args, Builder, Datatype};
use crate::digits;

impl Datatype for UDim {
    const NAME: &'static str = "UDim";

    fn define(udim: &mut Builder<Self>) {
        udim.function("new", |args| Ok(scale_and_offset(args)));
        udim.field("Scale", |this| this.scale);
        udim.field("Offset", |this| this.offset);
        udim.metamethod("__add", |args| Ok(add(args.next()?, args.next()?)));
        udim.metamethod("__sub", |args| Ok(add(args.next()?, negate(args.next()?))));
        udim.metamethod("__unm", |args| Ok(negate(args.next()?)));
        udim.comparable();
        udim.text(text);
    }
}

pub(super) fn scale_and_offset(args: &mut Args) -> UDim {
    UDim::new(args.or_zero(), args.or_zero())
}

pub(super) fn add(a: UDim, b: UDim) -> UDim {
    UDim::new(a.scale + b.scale, a.offset.wrapping_add(b.offset))
}

pub(super) fn negate(udim: UDim) -> UDim {
    UDim::new(-udim.scale, udim.offset.wrapping_neg())
}

pub(super) fn text(udim: UDim) -> String {
    format!("{}, {}", digits::exact([udim.scale]), udim.offset)
}
