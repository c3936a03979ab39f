//! Running one handler after another on the same thread, where no script can tell.
//!
//! Most handlers return at once, and making and collecting a thread for each costs more than they do.

use std::ffi::c_int;

use mlua::{Function, Thread, Value, ffi};

use super::{State, Vm, heap::Heap};

impl Vm {
    /// Gives `start` a thread that is ready to run `body`. It must keep no handle to it.
    pub fn with_thread(&self, body: Function, start: impl FnOnce(&Thread)) -> mlua::Result<()> {
        let heap = &self.state.heap;
        let thread = match self.spare_thread.take() {
            Some(thread) => {
                // SAFETY: the handle keeps the thread alive.
                unsafe { self.push(thread.state(), &Value::Function(body)) };
                heap.list_as_newest(thread.state());
                thread
            }
            None => self.lua.create_thread(body)?,
        };
        let (state, reveals) = (thread.state(), heap.reveals.get());
        start(&thread);
        // SAFETY: the handle keeps the thread alive, and it is not running.
        let has_returned =
            unsafe { ffi::lua_status(state) == ffi::LUA_OK && ffi::lua_gettop(state) == 0 };
        // Whoever knows a thread must find it dead from now on.
        if has_returned && heap.reveals.get() == reveals {
            self.spare_thread.set(Some(thread));
        }
        Ok(())
    }
}

/// Replaces `coroutine.running`, which is a script's only way to learn of the thread it is on.
///
/// # Safety
/// `main` must be the main thread of an adopted state, with its libraries open and still writable.
pub(super) unsafe fn watch_running(main: State) {
    // SAFETY: a new state has room for these two values, and both are popped.
    unsafe {
        ffi::lua_getglobal(main, c"coroutine".as_ptr());
        ffi::lua_pushcfunctiond(main, running, c"running".as_ptr());
        ffi::lua_setfield(main, -2, c"running".as_ptr());
        ffi::lua_pop(main, 1);
    }
}

unsafe extern "C-unwind" fn running(state: State) -> c_int {
    // SAFETY: only an adopted state has this function, and Luau gives a C function room to push.
    unsafe {
        Heap::of(state).note_reveal();
        let is_main = ffi::lua_pushthread(state) != 0;
        if is_main {
            ffi::lua_pushnil(state);
        }
    }
    1
}
