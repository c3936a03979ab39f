//! `CFrame`.

use glam::{DQuat, Mat3, Vec3};

use super::vector3::is_near;
use crate::binding::{Args, Builder, Datatype, Each, Fault, Outcome, Push, Read, Stack};
use crate::{CFrame, RotationOrder, digits};

impl Datatype for CFrame {
    const NAME: &'static str = "CFrame";

    fn define(cframe: &mut Builder<Self>) {
        constructors(cframe);
        fields(cframe);
        methods(cframe);
        cframe.metamethod("__mul", |args| {
            let this: Self = args.next()?;
            Ok(match args.take::<Self>() {
                Some(other) => Product::Frame(this * other),
                None => Product::Point(this.point_to_world(args.next()?)),
            })
        });
        for (operator, sign) in [("__add", 1.0), ("__sub", -1.0)] {
            cframe.metamethod(operator, move |args| {
                let this: Self = args.next()?;
                Ok(this.with_position(this.position + args.next::<Vec3>()? * sign))
            });
        }
        cframe.comparable();
        cframe.text(|this| digits::exact(this.components()));
        cframe.aliases(&[
            ("components", "GetComponents"),
            ("inverse", "Inverse"),
            ("lerp", "Lerp"),
            ("lookVector", "LookVector"),
            ("p", "Position"),
            ("pointToObjectSpace", "PointToObjectSpace"),
            ("pointToWorldSpace", "PointToWorldSpace"),
            ("rightVector", "RightVector"),
            ("toAxisAngle", "ToAxisAngle"),
            ("toEulerAnglesXYZ", "ToEulerAnglesXYZ"),
            ("toEulerAnglesYXZ", "ToEulerAnglesYXZ"),
            ("toObjectSpace", "ToObjectSpace"),
            ("toWorldSpace", "ToWorldSpace"),
            ("upVector", "UpVector"),
            ("vectorToObjectSpace", "VectorToObjectSpace"),
            ("vectorToWorldSpace", "VectorToWorldSpace"),
            ("x", "X"),
            ("y", "Y"),
            ("z", "Z"),
        ]);
    }
}

enum Product {
    Frame(CFrame),
    Point(Vec3),
}

impl Push for Product {
    fn push_onto(self, stack: Stack) {
        match self {
            Self::Frame(frame) => stack.push(frame),
            Self::Point(point) => stack.push(point),
        }
    }
}

fn constructors(cframe: &mut Builder<CFrame>) {
    cframe.constant("identity", || CFrame::IDENTITY);
    cframe.function("new", new);
    cframe.function("lookAt", |args| {
        let (at, target): (Vec3, Vec3) = (args.next()?, args.next()?);
        Ok(CFrame::look_along(at, target - at, args.or(Vec3::Y)?))
    });
    cframe.function("lookAlong", |args| {
        Ok(CFrame::look_along(
            args.next()?,
            args.next()?,
            args.or(Vec3::Y)?,
        ))
    });
    cframe.function("fromEulerAngles", |args| {
        let angles = three_numbers(args)?;
        Ok(CFrame::from_euler(order(args)?, angles))
    });
    for (name, order) in [
        ("Angles", RotationOrder::XYZ),
        ("fromEulerAnglesXYZ", RotationOrder::XYZ),
        ("fromEulerAnglesYXZ", RotationOrder::YXZ),
        ("fromOrientation", RotationOrder::YXZ),
    ] {
        cframe.function(name, move |args| {
            Ok(CFrame::from_euler(order, three_numbers(args)?))
        });
    }
    cframe.function("fromAxisAngle", |args| {
        let axis = args.next::<Vec3>()?.normalize_or(Vec3::X);
        Ok(CFrame::new(
            Vec3::ZERO,
            Mat3::from_axis_angle(axis, args.next()?),
        ))
    });
    cframe.function("fromMatrix", |args| {
        let (position, x, y): (_, Vec3, _) = (args.next()?, args.next()?, args.next()?);
        let z = args.or(x.cross(y) / x.cross(y).length())?;
        Ok(CFrame::new(position, Mat3::from_cols(x, y, z)))
    });
    cframe.function("fromRotationBetweenVectors", |args| {
        Ok(CFrame::between(args.next()?, args.next()?))
    });
}

fn new(args: &mut Args) -> Outcome<CFrame> {
    match args.remaining() {
        0 => Ok(CFrame::IDENTITY),
        1 => Ok(CFrame::at(args.next()?)),
        2 => {
            let (at, target): (Vec3, Vec3) = (args.next()?, args.next()?);
            Ok(CFrame::look_along(at, target - at, Vec3::Y))
        }
        3 => Ok(CFrame::at(three_numbers(args)?)),
        7 => {
            let position = three_numbers(args)?;
            let quaternion =
                DQuat::from_xyzw(args.next()?, args.next()?, args.next()?, args.next()?);
            Ok(CFrame::from_quaternion(position, quaternion))
        }
        12 => {
            let mut row = || three_numbers(args);
            Ok(CFrame::new(
                row()?,
                Mat3::from_cols(row()?, row()?, row()?).transpose(),
            ))
        }
        count => Err(Fault::Message(format!(
            "Invalid number of arguments: {count}"
        ))),
    }
}

fn three_numbers(args: &mut Args) -> Outcome<Vec3> {
    Ok(Vec3::new(args.next()?, args.next()?, args.next()?))
}

fn order(args: &mut Args) -> Outcome<RotationOrder> {
    Ok(match args.item_or("RotationOrder", "XYZ")?.name() {
        "XZY" => RotationOrder::XZY,
        "YZX" => RotationOrder::YZX,
        "YXZ" => RotationOrder::YXZ,
        "ZXY" => RotationOrder::ZXY,
        "ZYX" => RotationOrder::ZYX,
        _ => RotationOrder::XYZ,
    })
}

fn fields(cframe: &mut Builder<CFrame>) {
    cframe.field("Position", |this| this.position);
    cframe.field("Rotation", |this| this.with_position(Vec3::ZERO));
    cframe.field("X", |this| this.position.x);
    cframe.field("Y", |this| this.position.y);
    cframe.field("Z", |this| this.position.z);
    cframe.field("XVector", |this| this.rotation.x_axis);
    cframe.field("YVector", |this| this.rotation.y_axis);
    cframe.field("ZVector", |this| this.rotation.z_axis);
    cframe.field("LookVector", |this| -this.rotation.z_axis);
    cframe.aliases(&[("RightVector", "XVector"), ("UpVector", "YVector")]);
}

fn methods(cframe: &mut Builder<CFrame>) {
    cframe.method("Inverse", |this, _| Ok(this.inverse()));
    cframe.method("Lerp", |this, args| {
        Ok(this.lerp(args.next()?, args.next()?))
    });
    cframe.method("Orthonormalize", |this, _| Ok(this.orthonormalize()));
    cframe.method("GetComponents", |this, _| Ok(Each(this.components())));
    cframe.method("ToAxisAngle", |this, _| Ok(this.to_axis_angle()));
    cframe.method("AngleBetween", |this, args| {
        Ok(this.angle_between(args.next()?))
    });
    cframe.method("FuzzyEq", |this, args| {
        let (other, epsilon): (CFrame, _) = (args.next()?, args.or(1e-5)?);
        Ok(is_near(this.position, other.position, epsilon) && this.angle_between(other) <= epsilon)
    });
    cframe.method("ToEulerAngles", |this, args| {
        Ok(Each(this.to_euler(order(args)?).to_array()))
    });
    for (name, order) in [
        ("ToEulerAnglesXYZ", RotationOrder::XYZ),
        ("ToEulerAnglesYXZ", RotationOrder::YXZ),
        ("ToOrientation", RotationOrder::YXZ),
    ] {
        cframe.method(name, move |this, _| {
            Ok(Each(this.to_euler(order).to_array()))
        });
    }
    let (frame, vector) = (CFrame::IDENTITY, Vec3::ZERO);
    transform(cframe, "ToWorldSpace", frame, |this, other| this * other);
    transform(cframe, "ToObjectSpace", frame, |this, other| {
        this.inverse() * other
    });
    transform(cframe, "PointToWorldSpace", vector, CFrame::point_to_world);
    transform(
        cframe,
        "PointToObjectSpace",
        vector,
        CFrame::point_to_object,
    );
    transform(cframe, "VectorToWorldSpace", vector, |this, along| {
        this.rotation * along
    });
    transform(cframe, "VectorToObjectSpace", vector, |this, along| {
        this.rotation.transpose() * along
    });
}

/// A method that gives one result for each argument, and takes none as `default`.
fn transform<T: Read + Push + Copy + Send + Sync + 'static>(
    cframe: &mut Builder<CFrame>,
    name: &'static str,
    default: T,
    apply: fn(CFrame, T) -> T,
) {
    cframe.method(name, move |this, args| {
        let first = if args.remaining() == 0 {
            default
        } else {
            args.next()?
        };
        let inputs = std::iter::once(first).chain(args.rest()?);
        Ok(Each(inputs.map(move |input| apply(this, input))))
    });
}
