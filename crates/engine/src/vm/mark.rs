//! A number on each thread, which the threads that it makes inherit.

use std::ptr;

use mlua::{Thread, ffi};

use super::{State, Vm};

impl Vm {
    /// Of the thread that called the engine.
    pub fn current_mark(&self) -> usize {
        // SAFETY: `current` is live.
        unsafe { ffi::lua_getthreaddata(self.current.get()).addr() }
    }

    pub fn mark_of(&self, thread: &Thread) -> usize {
        // SAFETY: the handle keeps the thread alive.
        unsafe { ffi::lua_getthreaddata(thread.state()).addr() }
    }

    pub fn set_mark(&self, thread: &Thread, mark: usize) {
        // SAFETY: the handle keeps the thread alive, and nothing follows the pointer.
        unsafe { ffi::lua_setthreaddata(thread.state(), ptr::without_provenance_mut(mark)) }
    }
}

/// # Safety
/// Only for what Luau tells of a thread that it makes or frees.
pub(super) unsafe fn inherit(parent: State, child: State) {
    // SAFETY: Luau passes two live threads, or no parent for a thread that is being freed.
    unsafe {
        if !parent.is_null() {
            ffi::lua_setthreaddata(child, ffi::lua_getthreaddata(parent));
        }
    }
}
