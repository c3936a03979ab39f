//! `Path2DControlPoint`.

use rbx_types::{UDim, UDim2};

use crate::binding::{Builder, Datatype};

#[derive(Clone, PartialEq)]
pub(crate) struct Path2DControlPoint {
    position: UDim2,
    left_tangent: UDim2,
    right_tangent: UDim2,
}

impl Datatype for Path2DControlPoint {
    const NAME: &'static str = "Path2DControlPoint";

    fn define(point: &mut Builder<Self>) {
        const ZERO: UDim2 = UDim2::new(UDim::new(0.0, 0), UDim::new(0.0, 0));
        point.function("new", |args| {
            Ok(Self {
                position: args.or(ZERO)?,
                left_tangent: args.or(ZERO)?,
                right_tangent: args.or(ZERO)?,
            })
        });
        point.stored("Position", |this| &mut this.position);
        point.stored("LeftTangent", |this| &mut this.left_tangent);
        point.stored("RightTangent", |this| &mut this.right_tangent);
        point.comparable();
    }
}
