//! `FloatCurveKey`, `RotationCurveKey` and `ValueCurveKey`.

use mlua::Value;

use crate::binding::{Builder, Datatype, Fault, Userdata};
use crate::{CFrame, EnumItem, Push, Read};

#[derive(Clone, PartialEq)]
pub(crate) struct CurveKey<V> {
    time: f32,
    value: V,
    interpolation: EnumItem,
    left_tangent: Option<f32>,
    right_tangent: Option<f32>,
}

fn members<V: Read + Push + Clone + PartialEq + 'static>(key: &mut Builder<CurveKey<V>>)
where
    CurveKey<V>: Userdata,
{
    key.function("new", |args| {
        Ok(CurveKey::<V> {
            time: args.next()?,
            value: args.next()?,
            interpolation: args.item_or("KeyInterpolationMode", "Cubic")?,
            left_tangent: None,
            right_tangent: None,
        })
    });
    key.field("Time", |this| this.time);
    key.field("Value", |this| this.value);
    key.stored_item("Interpolation", |this| &mut this.interpolation);
    key.stored("LeftTangent", |this| &mut this.left_tangent);
    key.property(
        "RightTangent",
        |this| this.right_tangent,
        |this, args| {
            if this.interpolation.name() != "Cubic" {
                return Err(Fault::message(
                    "Only a key with cubic interpolation has a RightTangent",
                ));
            }
            this.right_tangent = args.next()?;
            Ok(())
        },
    );
    key.comparable();
}

impl Datatype for CurveKey<f32> {
    const NAME: &'static str = "FloatCurveKey";

    fn define(key: &mut Builder<Self>) {
        members(key);
    }
}

impl Datatype for CurveKey<CFrame> {
    const NAME: &'static str = "RotationCurveKey";

    fn define(key: &mut Builder<Self>) {
        members(key);
    }
}

impl Datatype for CurveKey<Value> {
    const NAME: &'static str = "ValueCurveKey";

    fn define(key: &mut Builder<Self>) {
        members(key);
        key.stored("Time", |this| &mut this.time);
        key.stored("Value", |this| &mut this.value);
    }
}
