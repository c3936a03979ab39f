//! One file for each datatype, and the list of them.

mod cframe;
mod color3;
mod enum_item;
mod udim;
mod udim2;
mod vector;
mod vector2;
mod vector3;

use std::ffi::c_int;
use std::sync::LazyLock;

pub(crate) use enum_item::Enums;
pub use vector3::configure_compiler;

use crate::binding::{Definition, FIRST_TAG, Userdata};

/// Gives each type the next tag, and lists its definition.
macro_rules! datatypes {
    ($($datatype:ty,)*) => {
        datatypes!(@tag FIRST_TAG; $($datatype,)*);

        pub(crate) fn definitions() -> &'static [Definition] {
            static DEFINITIONS: LazyLock<Vec<Definition>> = LazyLock::new(|| {
                vec![Definition::vector(), $(Definition::userdata::<$datatype>()),*]
            });
            &DEFINITIONS
        }
    };
    (@tag $tag:expr;) => {};
    (@tag $tag:expr; $first:ty, $($rest:ty,)*) => {
        impl Userdata for $first {
            const TAG: c_int = $tag;
        }
        datatypes!(@tag <$first>::TAG + 1; $($rest,)*);
    };
}

datatypes! {
    crate::CFrame,
    crate::Enum,
    crate::EnumItem,
    enum_item::Enums,
    glam::Vec2,
    rbx_types::Color3,
    rbx_types::UDim,
    rbx_types::UDim2,
}
