//! Rust values as Luau values.

use std::ffi::c_int;

use glam::Vec3;
use mlua::{Value, ffi};

use super::{Instance, Stack};

/// A Rust value that becomes exactly one Luau value.
pub trait Push {
    fn push_onto(self, stack: Stack);
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Push for $number {
            #[inline]
            fn push_onto(self, stack: Stack) {
                // SAFETY: by `Stack::new`.
                unsafe { ffi::lua_pushnumber(stack.state, self as f64) }
            }
        }
    )*};
}
numbers!(f32, f64, i16, i32, i64, u16, u32, usize);

impl Push for bool {
    fn push_onto(self, stack: Stack) {
        // SAFETY: by `Stack::new`.
        unsafe { ffi::lua_pushboolean(stack.state, self.into()) }
    }
}

impl Push for &[u8] {
    fn push_onto(self, stack: Stack) {
        // SAFETY: by `Stack::new`. Luau copies the bytes.
        unsafe { ffi::lua_pushlstring_(stack.state, self.as_ptr().cast(), self.len()) }
    }
}

impl Push for &str {
    fn push_onto(self, stack: Stack) {
        stack.push(self.as_bytes());
    }
}

impl Push for String {
    fn push_onto(self, stack: Stack) {
        stack.push(self.as_bytes());
    }
}

impl Push for Vec3 {
    #[inline]
    fn push_onto(self, stack: Stack) {
        // SAFETY: by `Stack::new`.
        unsafe { ffi::lua_pushvector(stack.state, self.x, self.y, self.z) }
    }
}

impl<T: Push> Push for Option<T> {
    fn push_onto(self, stack: Stack) {
        match self {
            Some(value) => stack.push(value),
            // SAFETY: by `Stack::new`.
            None => unsafe { ffi::lua_pushnil(stack.state) },
        }
    }
}

impl Push for Value {
    fn push_onto(self, stack: Stack) {
        // SAFETY: as in `Value::read`, in the other direction.
        stack.lua().exec_raw_lua(|raw| unsafe {
            ffi::lua_rawcheckstack(raw.state(), 4);
            match raw.push_value(&self) {
                Ok(()) => ffi::lua_xmove(raw.state(), stack.state, 1),
                Err(_) => ffi::lua_pushnil(stack.state),
            }
        });
    }
}

impl Push for Instance {
    fn push_onto(self, stack: Stack) {
        stack.push(self.0);
    }
}

/// What a member returns: any number of Luau values.
pub trait Returns {
    /// Pushes the values and counts them.
    fn push_all(self, stack: Stack) -> c_int;
}

impl<T: Push> Returns for T {
    #[inline]
    fn push_all(self, stack: Stack) -> c_int {
        stack.push(self);
        1
    }
}

impl Returns for () {
    fn push_all(self, _: Stack) -> c_int {
        0
    }
}

impl<A: Push, B: Push> Returns for (A, B) {
    fn push_all(self, stack: Stack) -> c_int {
        self.0.push_all(stack) + self.1.push_all(stack)
    }
}

/// Each item as a result of its own.
pub(crate) struct Each<I>(pub I);

impl<I: IntoIterator<Item: Push>> Returns for Each<I> {
    fn push_all(self, stack: Stack) -> c_int {
        let pushed = self.0.into_iter().map(|item| {
            stack.reserve(2);
            item.push_all(stack)
        });
        pushed.sum()
    }
}
