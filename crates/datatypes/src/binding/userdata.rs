//! Datatype values as tagged userdata.

use std::ffi::{c_int, c_void};

use mlua::ffi;

use super::{Datatype, Push, Read, Stack};

/// This crate's tags. mlua's are lower, and the engine's higher.
pub(crate) const FIRST_TAG: c_int = 64;
const LAST_TAG: c_int = 119;

/// A datatype whose values are userdata. The list in `types` gives each its own tag.
pub trait Userdata: Datatype {
    const TAG: c_int;
}

impl<T: Userdata> Read for T {
    const EXPECTED: &'static str = T::NAME;

    #[inline]
    fn read(stack: Stack, index: c_int) -> Option<Self> {
        // SAFETY: only `push` makes userdata with this tag, and it writes a `T` there. Values are
        // only ever copied in and out, so no other reference to it exists.
        unsafe { storage::<T>(stack, index).as_ref() }.cloned()
    }
}

impl<T: Userdata> Push for T {
    #[inline]
    fn push_onto(self, stack: Stack) {
        const { assert!(align_of::<T>() <= 8, "Luau aligns userdata to 8 bytes") };
        let identity = self.identity();
        // SAFETY: by `Stack::new`, the tag has its metatable. The block has a `T`'s size and
        // alignment, and is written before the collector can run again.
        let create = || unsafe {
            let block =
                ffi::lua_newuserdatataggedwithmetatable(stack.state, size_of::<T>(), T::TAG);
            block.cast::<T>().write(self);
        };
        match identity {
            Some(key) => stack.push_interned(key.cast(), create),
            None => create(),
        }
    }
}

#[inline]
fn storage<T: Userdata>(stack: Stack, index: c_int) -> *mut T {
    // SAFETY: by `Stack::new`.
    unsafe { ffi::lua_touserdatatagged(stack.state, index, T::TAG) }.cast()
}

/// Overwrites the value at `index`, if it is a `T`.
pub(super) fn replace<T: Userdata>(stack: Stack, index: c_int, value: T) {
    // SAFETY: as in `read`.
    if let Some(stored) = unsafe { storage::<T>(stack, index).as_mut() } {
        *stored = value;
    }
}

/// Makes the table on top the metatable of every `T`, and pops it.
pub(super) fn adopt_metatable<T: Userdata>(stack: Stack) {
    unsafe extern "C" fn destroy<T>(_: *mut ffi::lua_State, block: *mut c_void) {
        // SAFETY: Luau calls this once for each userdata with the tag, which holds a `T`.
        unsafe { block.cast::<T>().drop_in_place() }
    }

    const { assert!(T::TAG <= LAST_TAG, "the next tags are the engine's") };
    // SAFETY: by `Stack::new`. `install` runs once for a VM, so the tag has no metatable yet.
    unsafe {
        ffi::lua_setuserdatametatable(stack.state, T::TAG);
        if std::mem::needs_drop::<T>() {
            ffi::lua_setuserdatadtor(stack.state, T::TAG, Some(destroy::<T>));
        }
    }
}

/// Makes the table on top the metatable of every vector, and pops it.
pub(super) fn adopt_vector_metatable(stack: Stack) {
    stack.push(glam::Vec3::ZERO);
    // SAFETY: by `Stack::new`. Setting one vector's metatable sets that of the type.
    unsafe {
        ffi::lua_insert(stack.state, -2);
        ffi::lua_setmetatable(stack.state, -2);
    }
    stack.pop(1);
}
