//! `Vector3`, which is Luau's own vector. The VM does its arithmetic, equality and `tostring`.

use glam::Vec3;
use mlua::Vector;
use mlua::chunk::Compiler;

use super::vector::vector_members;
use crate::binding::{Args, Builder, Datatype, Outcome};

const CONSTANTS: [(&str, Vec3); 5] = [
    ("zero", Vec3::ZERO),
    ("one", Vec3::ONE),
    ("xAxis", Vec3::X),
    ("yAxis", Vec3::Y),
    ("zAxis", Vec3::Z),
];

/// Makes `Vector3.new` a builtin, its constants literals, and its name a type for native code.
pub fn configure_compiler(compiler: Compiler) -> Compiler {
    let compiler = compiler
        .set_vector_ctor("Vector3.new")
        .set_vector_type("Vector3");
    CONSTANTS
        .into_iter()
        .fold(compiler, |compiler, (name, Vec3 { x, y, z })| {
            compiler.add_library_constant(format!("Vector3.{name}"), Vector::new(x, y, z))
        })
}

impl Datatype for Vec3 {
    const NAME: &'static str = "Vector3";

    fn define(vector: &mut Builder<Self>) {
        vector.function("new", |args| {
            Ok(Self::new(args.or_zero(), args.or_zero(), args.or_zero()))
        });
        for name in ["FromAxis", "fromAxis"] {
            vector.function(name, |args| {
                Ok(Self::AXES[args.item("Axis")?.value() as usize % 3])
            });
        }
        for name in ["FromNormalId", "fromNormalId"] {
            vector.function(name, from_normal_id);
        }
        for (name, value) in CONSTANTS {
            vector.constant(name, move || value);
        }
        // The VM reads a constant key itself. These answer `vector[key]`.
        vector.field("X", |this| this.x);
        vector.field("Y", |this| this.y);
        vector.field("Z", |this| this.z);
        vector.aliases(&[("x", "X"), ("y", "Y"), ("z", "Z")]);
        vector_members!(vector);
        vector.method("Cross", |this, args| Ok(this.cross(args.next()?)));
        vector.method("FuzzyEq", |this, args| {
            Ok(is_near(this, args.next()?, args.or(1e-5)?))
        });
        vector.method("Angle", |this, args| {
            let other = args.next()?;
            let normal = this.cross(other);
            let angle = normal.length().atan2(this.dot(other));
            let is_clockwise = normal.dot(args.or(Self::ZERO)?) < 0.0;
            Ok(if is_clockwise { -angle } else { angle })
        });
    }
}

/// `Enum.NormalId` counts the positive axes, then the negative ones.
fn from_normal_id(args: &mut Args) -> Outcome<Vec3> {
    let face = args.item("NormalId")?.value() as usize;
    let mut normal = Vec3::ZERO;
    normal[face % 3] = if face < 3 { 1.0 } else { -1.0 };
    Ok(normal)
}

/// The tolerance is `epsilon` near zero, and grows with each component.
pub(super) fn is_near(a: Vec3, b: Vec3, epsilon: f32) -> bool {
    (a.cmpeq(b) | (a - b).abs().cmple((a.abs() + 1.0) * epsilon)).all()
}
