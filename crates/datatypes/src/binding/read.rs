//! Luau values as Rust values.

use std::ffi::c_int;

use glam::Vec3;
use mlua::{Value, ffi};

use super::{Kind, Stack};

/// A Rust value that a Luau value can be read as.
pub trait Read: Sized {
    /// The type's name in an error message.
    const EXPECTED: &'static str;

    fn read(stack: Stack, index: c_int) -> Option<Self>;
}

/// A number, or a string that spells one.
impl Read for f64 {
    const EXPECTED: &'static str = "number";

    #[inline]
    fn read(stack: Stack, index: c_int) -> Option<Self> {
        let mut is_number = 0;
        // SAFETY: by `Stack::new`.
        let number = unsafe { ffi::lua_tonumberx(stack.state, index, &mut is_number) };
        (is_number != 0).then_some(number)
    }
}

macro_rules! narrower_numbers {
    ($($number:ty),*) => {$(
        impl Read for $number {
            const EXPECTED: &'static str = f64::EXPECTED;

            #[inline]
            fn read(stack: Stack, index: c_int) -> Option<Self> {
                f64::read(stack, index).map(|number| number as Self)
            }
        }
    )*};
}
narrower_numbers!(f32, i32, i64);

impl Read for bool {
    const EXPECTED: &'static str = "boolean";

    fn read(stack: Stack, index: c_int) -> Option<Self> {
        (stack.kind(index) == Kind::Boolean).then(|| stack.is_truthy(index))
    }
}

/// A string, or a number as one, byte for byte.
#[derive(Default)]
pub(crate) struct Bytes(pub Vec<u8>);

impl Read for Bytes {
    const EXPECTED: &'static str = "string";

    fn read(stack: Stack, index: c_int) -> Option<Self> {
        let mut length = 0;
        // SAFETY: by `Stack::new`. Luau turns a number into a string in place, so it gets a copy,
        // which keeps the bytes alive until they are copied too.
        let bytes = unsafe {
            ffi::lua_pushvalue(stack.state, index);
            let start = ffi::lua_tolstring(stack.state, -1, &mut length);
            (!start.is_null()).then(|| std::slice::from_raw_parts(start.cast(), length).to_vec())
        };
        stack.pop(1);
        bytes.map(Self)
    }
}

impl Read for String {
    const EXPECTED: &'static str = Bytes::EXPECTED;

    fn read(stack: Stack, index: c_int) -> Option<Self> {
        let Bytes(bytes) = stack.read(index)?;
        let lossy = |error: std::string::FromUtf8Error| {
            String::from_utf8_lossy(error.as_bytes()).into_owned()
        };
        Some(String::from_utf8(bytes).unwrap_or_else(lossy))
    }
}

impl Read for Vec3 {
    const EXPECTED: &'static str = "Vector3";

    #[inline]
    fn read(stack: Stack, index: c_int) -> Option<Self> {
        // SAFETY: by `Stack::new`. The result is null, or points at the vector's three floats.
        let components = unsafe {
            ffi::lua_tovector(stack.state, index)
                .cast::<[f32; 3]>()
                .as_ref()
        };
        components.copied().map(Self::from_array)
    }
}

impl<T: Read> Read for Option<T> {
    const EXPECTED: &'static str = T::EXPECTED;

    fn read(stack: Stack, index: c_int) -> Option<Self> {
        match stack.kind(index) {
            Kind::Nil => Some(None),
            _ => stack.read(index).map(Some),
        }
    }
}

impl Read for Value {
    const EXPECTED: &'static str = "value";

    fn read(stack: Stack, index: c_int) -> Option<Self> {
        // SAFETY: by `Stack::new`. mlua works on the thread that it last saw, which belongs to the
        // same VM; the value is pushed there, into room that was just made, and popped again.
        stack.lua().exec_raw_lua(|raw| unsafe {
            ffi::lua_rawcheckstack(raw.state(), 4);
            ffi::lua_xpush(stack.state, raw.state(), index);
            raw.pop().ok()
        })
    }
}

/// One of the engine's instances, which this crate only holds and hands back.
#[derive(Clone, PartialEq)]
pub(crate) struct Instance(pub Value);

impl Read for Instance {
    const EXPECTED: &'static str = "Instance";

    fn read(stack: Stack, index: c_int) -> Option<Self> {
        let is_instance = stack.type_name(index) == Self::EXPECTED;
        is_instance.then(|| stack.read(index).map(Self))?
    }
}
