//! `NumberRange`.

use rbx_types::NumberRange;

use crate::binding::{Builder, Datatype, Fault};
use crate::digits;

impl Datatype for NumberRange {
    const NAME: &'static str = "NumberRange";

    fn define(range: &mut Builder<Self>) {
        range.function("new", |args| {
            let min = args.next()?;
            match args.or(min)? {
                max if max < min => Err(Fault::message("NumberRange: invalid range")),
                max => Ok(Self::new(min, max)),
            }
        });
        range.field("Min", |this| this.min);
        range.field("Max", |this| this.max);
        range.comparable();
        range.text(|this| digits::spaced([this.min, this.max]));
    }
}
