//! `Vector2int16`, `Vector3int16` and `Region3int16`. Their components wrap on overflow.

use std::array;

use rbx_types::{Region3int16, Vector3int16};

use crate::binding::{Args, Builder, Datatype, Fault, Outcome, Userdata};

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Int16<const N: usize>(pub [i16; N]);

impl Datatype for Int16<2> {
    const NAME: &'static str = "Vector2int16";

    fn define(vector: &mut Builder<Self>) {
        Self::members(vector);
    }
}

impl Datatype for Int16<3> {
    const NAME: &'static str = "Vector3int16";

    fn define(vector: &mut Builder<Self>) {
        Self::members(vector);
    }
}

impl<const N: usize> Int16<N>
where
    Self: Userdata,
{
    fn members(vector: &mut Builder<Self>) {
        vector.function("new", |args| {
            Ok(Self::wrapping(|_| args.or_zero::<f64>().floor()))
        });
        for (axis, names) in [["X", "x"], ["Y", "y"], ["Z", "z"]]
            .into_iter()
            .take(N)
            .enumerate()
        {
            for name in names {
                vector.field(name, move |this| this.0[axis]);
            }
        }
        for (operator, sign) in [("__add", 1.0), ("__sub", -1.0)] {
            vector.metamethod(operator, move |args| {
                let (a, b) = (args.next::<Self>()?.wide(), args.next::<Self>()?.wide());
                Ok(Self::wrapping(|axis| a[axis] + sign * b[axis]))
            });
        }
        vector.metamethod("__unm", |args| {
            let this = args.next::<Self>()?.wide();
            Ok(Self::wrapping(|axis| -this[axis]))
        });
        vector.metamethod("__mul", |args| {
            let (a, b) = (Self::factor(args)?, Self::factor(args)?);
            Ok(Self::wrapping(|axis| a[axis] * b[axis]))
        });
        vector.metamethod("__div", |args| {
            let a = Self::factor(args)?;
            // Roblox's reference rounds down for a vector, and toward zero for a number.
            let (b, round): (_, fn(f64) -> f64) = match args.take::<Self>() {
                Some(b) => (b.wide(), f64::floor),
                None => (Self::factor(args)?, f64::trunc),
            };
            if b.contains(&0.0) {
                return Err(Fault::message("Divide by zero exception"));
            }
            Ok(Self::wrapping(|axis| round(a[axis] / b[axis])))
        });
        vector.comparable();
        vector.text(Self::text);
    }

    fn wrapping(component: impl FnMut(usize) -> f64) -> Self {
        Self(array::from_fn(component).map(|component| component as i64 as i16))
    }

    fn wide(self) -> [f64; N] {
        self.0.map(f64::from)
    }

    fn factor(args: &mut Args) -> Outcome<[f64; N]> {
        (args.take().map(|number| [number; N])).map_or_else(|| args.next().map(Self::wide), Ok)
    }

    fn text(self) -> String {
        self.0.map(|component| component.to_string()).join(", ")
    }
}

impl From<Vector3int16> for Int16<3> {
    fn from(Vector3int16 { x, y, z }: Vector3int16) -> Self {
        Self([x, y, z])
    }
}

impl From<Int16<3>> for Vector3int16 {
    fn from(Int16([x, y, z]): Int16<3>) -> Self {
        Self::new(x, y, z)
    }
}

impl Datatype for Region3int16 {
    const NAME: &'static str = "Region3int16";

    fn define(region: &mut Builder<Self>) {
        region.function("new", |args| {
            let mut corner = || args.or(Int16([0; 3])).map(Into::into);
            Ok(Self::new(corner()?, corner()?))
        });
        region.field("Min", |this| Int16::from(this.min));
        region.field("Max", |this| Int16::from(this.max));
        region.comparable();
        region.text(|this| {
            [this.min, this.max]
                .map(|corner| Int16::from(corner).text())
                .join("; ")
        });
    }
}
