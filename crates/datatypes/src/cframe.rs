//! A position and a rotation, in single precision as Roblox keeps them.

use std::ops::Mul;

use glam::{DQuat, Mat3, Vec3};

use crate::variant::{from_stored, to_stored};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CFrame {
    pub position: Vec3,
    /// Its columns are the right, up and back vectors.
    pub rotation: Mat3,
}

/// The order in which three rotations multiply.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(clippy::upper_case_acronyms, reason = "these are Roblox's names")]
pub enum RotationOrder {
    XYZ,
    XZY,
    YZX,
    YXZ,
    ZXY,
    ZYX,
}

impl RotationOrder {
    fn axes(self) -> [usize; 3] {
        match self {
            Self::XYZ => [0, 1, 2],
            Self::XZY => [0, 2, 1],
            Self::YZX => [1, 2, 0],
            Self::YXZ => [1, 0, 2],
            Self::ZXY => [2, 0, 1],
            Self::ZYX => [2, 1, 0],
        }
    }
}

impl CFrame {
    pub const IDENTITY: Self = Self::at(Vec3::ZERO);

    pub const fn at(position: Vec3) -> Self {
        Self::new(position, Mat3::IDENTITY)
    }

    pub const fn new(position: Vec3, rotation: Mat3) -> Self {
        Self { position, rotation }
    }

    pub const fn with_position(self, position: Vec3) -> Self {
        Self::new(position, self.rotation)
    }

    /// Faces along `direction`. A zero direction gives NaN, as its unit vector does.
    pub fn look_along(position: Vec3, direction: Vec3, up: Vec3) -> Self {
        let look = direction / direction.length();
        let right = [up, Vec3::X, Vec3::Y]
            .into_iter()
            .find_map(|up| look.cross(up).try_normalize())
            .unwrap_or(Vec3::NAN);
        Self::new(position, Mat3::from_cols(right, right.cross(look), -look))
    }

    /// The shortest rotation from one direction to another.
    pub fn between(from: Vec3, to: Vec3) -> Self {
        // Double precision keeps the axis true when the directions are nearly opposite.
        let (from, to) = (from.as_dvec3(), to.as_dvec3());
        let normal = from.cross(to);
        let axis = normal.normalize_or(from.normalize().any_orthonormal_vector());
        let angle = normal.length().atan2(from.dot(to));
        Self::from_quaternion(Vec3::ZERO, DQuat::from_axis_angle(axis, angle))
    }

    /// From the angles about X, Y and Z, in radians.
    pub fn from_euler(order: RotationOrder, angles: Vec3) -> Self {
        let about = [
            Mat3::from_rotation_x,
            Mat3::from_rotation_y,
            Mat3::from_rotation_z,
        ];
        let [first, second, third] = order.axes().map(|axis| about[axis](angles[axis]));
        Self::new(Vec3::ZERO, first * (second * third))
    }

    /// The angles about X, Y and Z, in radians. In gimbal lock, the last in `order` is zero.
    pub fn to_euler(self, order: RotationOrder) -> Vec3 {
        // Below this cosine, the sine is 1 in single precision.
        const LOCKED: f32 = 2.5e-4;

        let [i, j, k] = order.axes();
        let parity = if j == (i + 1) % 3 { 1.0 } else { -1.0 };
        let at = |row: usize, column: usize| self.rotation.col(column)[row];
        let cosine = at(i, i).hypot(at(i, j));
        let mut angles = Vec3::ZERO;
        angles[j] = (parity * at(i, k)).atan2(cosine);
        if cosine < LOCKED {
            angles[i] = (parity * at(k, j)).atan2(at(j, j));
        } else {
            angles[i] = (-parity * at(j, k)).atan2(at(k, k));
            angles[k] = (-parity * at(i, j)).atan2(at(i, i));
        }
        angles
    }

    pub(crate) fn from_quaternion(position: Vec3, quaternion: DQuat) -> Self {
        let rotation = glam::DMat3::from_quat(quaternion.normalize());
        Self::new(position, rotation.as_mat3())
    }

    fn quaternion(self) -> DQuat {
        DQuat::from_mat3(&self.rotation.as_dmat3()).normalize()
    }

    /// A unit axis, and an angle from 0 to pi. Without a rotation, the axis is X.
    pub fn to_axis_angle(self) -> (Vec3, f32) {
        let quaternion = self.quaternion();
        let axis = quaternion.xyz() * quaternion.w.signum();
        let angle = 2.0 * axis.length().atan2(quaternion.w.abs());
        (axis.normalize_or(glam::DVec3::X).as_vec3(), angle as f32)
    }

    pub fn angle_between(self, other: Self) -> f32 {
        (self.inverse() * other).to_axis_angle().1
    }

    pub fn inverse(self) -> Self {
        let rotation = self.rotation.transpose();
        Self::new(-(rotation * self.position), rotation)
    }

    pub fn point_to_world(self, point: Vec3) -> Vec3 {
        self.rotation * point + self.position
    }

    pub fn point_to_object(self, point: Vec3) -> Vec3 {
        self.rotation.transpose() * (point - self.position)
    }

    /// Along a straight line and the shortest arc.
    pub fn lerp(self, goal: Self, alpha: f32) -> Self {
        if alpha == 0.0 {
            return self;
        }
        if alpha == 1.0 {
            return goal;
        }
        let position = self.position + (goal.position - self.position) * alpha;
        if self.rotation == goal.rotation {
            return self.with_position(position);
        }
        Self::from_quaternion(
            position,
            self.quaternion().slerp(goal.quaternion(), alpha.into()),
        )
    }

    /// By Gram and Schmidt's method, which keeps the direction of the right vector.
    pub fn orthonormalize(self) -> Self {
        let Mat3 {
            x_axis,
            y_axis,
            z_axis,
        } = self.rotation;
        let x = x_axis.normalize_or(Vec3::X);
        let y = (y_axis.reject_from_normalized(x).try_normalize())
            .unwrap_or_else(|| x.any_orthonormal_vector());
        let z = z_axis.reject_from_normalized(x).reject_from_normalized(y);
        Self::new(
            self.position,
            Mat3::from_cols(x, y, z.normalize_or(x.cross(y))),
        )
    }

    /// The position, then the rotation row by row.
    pub fn components(self) -> impl Iterator<Item = f32> {
        let rows = self.rotation.transpose().to_cols_array();
        self.position.to_array().into_iter().chain(rows)
    }
}

impl Mul for CFrame {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::new(
            self.point_to_world(other.position),
            self.rotation * other.rotation,
        )
    }
}

impl From<rbx_types::CFrame> for CFrame {
    fn from(stored: rbx_types::CFrame) -> Self {
        let rows = stored.orientation;
        let [x, y, z] = [rows.x, rows.y, rows.z].map(from_stored);
        Self::new(
            from_stored(stored.position),
            Mat3::from_cols(x, y, z).transpose(),
        )
    }
}

impl From<CFrame> for rbx_types::CFrame {
    fn from(cframe: CFrame) -> Self {
        let [x, y, z] = [0, 1, 2].map(|row| to_stored(cframe.rotation.row(row)));
        Self::new(to_stored(cframe.position), rbx_types::Matrix3::new(x, y, z))
    }
}
