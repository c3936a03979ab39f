//! Resuming threads, and reading their call stacks.

use std::{
    ffi::{CStr, c_void},
    mem, ptr,
};

use mlua::{FromLua, Thread, Value, ffi};

use super::{State, Vm};
use crate::Frame;

/// A stack that has overflowed is 20,000 frames of the same thing.
const FRAMES_KEPT: usize = 40;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ThreadState {
    /// It is running, or it resumed the thread that is.
    Active,
    Suspended,
    Dead,
}

pub enum Resumed {
    /// It yielded or returned.
    Well,
    Failed(Value),
}

impl Vm {
    pub fn current_thread(&self) -> mlua::Result<Thread> {
        let state = self.current.get();
        self.state.heap.note_reveal();
        // SAFETY: `current` is live, and `pop` takes the one value that is pushed.
        let value = unsafe {
            ffi::lua_rawcheckstack(state, 1);
            ffi::lua_pushthread(state);
            self.pop(state)?
        };
        Thread::from_lua(value, &self.lua)
    }

    pub fn state_of(&self, thread: &Thread) -> ThreadState {
        // SAFETY: the handle keeps its thread alive, and `current` is live.
        match unsafe { ffi::lua_costatus(self.current.get(), thread.state()) } {
            ffi::LUA_COSUS => ThreadState::Suspended,
            ffi::LUA_CORUN | ffi::LUA_CONOR => ThreadState::Active,
            _ => ThreadState::Dead,
        }
    }

    /// Resumes a suspended thread with values, or with an error where it yielded. Any other thread
    /// is left as it is.
    pub fn resume(&self, thread: &Thread, with: Result<&[Value], &Value>) -> Resumed {
        if self.state_of(thread) != ThreadState::Suspended {
            return Resumed::Well;
        }
        let (state, from) = (thread.state(), self.current.get());
        // SAFETY: the handle keeps the thread alive, and it is suspended. After a failure its error
        // is on top of its stack; otherwise all that is there is what it yielded or returned.
        unsafe {
            let status = match with {
                Ok(values) => {
                    values.iter().for_each(|value| self.push(state, value));
                    ffi::lua_resume_(state, from, values.len() as i32)
                }
                Err(error) => {
                    self.push(state, error);
                    ffi::lua_resumeerror(state, from)
                }
            };
            if matches!(status, ffi::LUA_OK | ffi::LUA_YIELD) {
                ffi::lua_settop(state, 0);
                return Resumed::Well;
            }
            ffi::lua_rawcheckstack(state, 1);
            ffi::lua_pushvalue(state, -1);
            Resumed::Failed(self.pop(state).unwrap_or(Value::Nil))
        }
    }

    /// Ends a thread that is not active.
    pub fn close_thread(&self, thread: &Thread) {
        if self.state_of(thread) != ThreadState::Active {
            // SAFETY: the handle keeps the thread alive, and none of its frames is running.
            unsafe { ffi::lua_resetthread(thread.state()) }
        }
    }

    /// The Luau functions on a thread's stack, innermost first.
    pub fn frames_of(&self, thread: &Thread) -> Vec<Frame> {
        // SAFETY: the handle keeps the thread alive.
        unsafe { frames_kept(thread.state()) }
    }

    /// As [`Vm::frames_of`], for the thread that called the engine.
    pub fn frames(&self) -> Vec<Frame> {
        // SAFETY: `current` is live.
        unsafe { frames_kept(self.current.get()) }
    }

    /// The innermost of [`Vm::frames`].
    pub fn caller(&self) -> Option<Frame> {
        // SAFETY: `current` is live.
        unsafe { frames(self.current.get()).next() }
    }

    /// Each thread that has yielded and could be resumed, oldest first: its address, the function
    /// in which it yielded, and its frames.
    pub fn suspended_threads(&self) -> Vec<(*const c_void, String, Vec<Frame>)> {
        // SAFETY: after a whole collection each listed thread is live, and nothing below allocates
        // in the VM. A zeroed record is a valid one to fill, and its strings are copied at once.
        unsafe {
            ffi::lua_gc(self.current.get(), ffi::LUA_GCCOLLECT, 0);
            self.state.heap.end_cycle();
            let threads = self.state.heap.threads().into_iter();
            let suspended = threads.filter(|it| ffi::lua_status(*it) == ffi::LUA_YIELD);
            let describe = |state: State| {
                let mut record: ffi::lua_Debug = mem::zeroed();
                ffi::lua_getinfo(state, 0, c"n".as_ptr(), &mut record);
                let mut name = record.name;
                if !name.is_null() && CStr::from_ptr(name) == c"__namecall" {
                    name = ffi::lua_namecallatom(state, ptr::null_mut());
                }
                let name = (!name.is_null()).then(|| CStr::from_ptr(name).to_string_lossy());
                let address = state.cast_const().cast();
                (address, name.unwrap_or_default().into(), frames_kept(state))
            };
            suspended.map(describe).collect()
        }
    }

    /// The environment of the innermost Luau function that led to this call.
    pub fn caller_environment(&self) -> mlua::Result<Value> {
        let state = self.current.get();
        // SAFETY: `current` is live, and a zeroed record is a valid one to fill. `f` pushes the
        // function, which is popped again.
        unsafe {
            let mut record: ffi::lua_Debug = mem::zeroed();
            ffi::lua_rawcheckstack(state, 2);
            for level in 0.. {
                if ffi::lua_getinfo(state, level, c"f".as_ptr(), &mut record) == 0 {
                    break;
                }
                if ffi::lua_isLfunction(state, -1) != 0 {
                    ffi::lua_getfenv(state, -1);
                    ffi::lua_remove(state, -2);
                    return self.pop(state);
                }
                ffi::lua_pop(state, 1);
            }
        }
        Ok(Value::Nil)
    }
}

/// # Safety
/// `state` must be a live thread.
pub(super) unsafe fn frames_kept(state: State) -> Vec<Frame> {
    // SAFETY: the iterator is used up at once.
    unsafe { frames(state).take(FRAMES_KEPT).collect() }
}

/// # Safety
/// `state` must stay alive, and must not run, while the iterator is in use.
unsafe fn frames(state: State) -> impl Iterator<Item = Frame> {
    let at_level = move |level| {
        // SAFETY: a zeroed record is a valid one to fill, and its strings are copied at once.
        unsafe {
            let mut record: ffi::lua_Debug = mem::zeroed();
            if ffi::lua_getinfo(state, level, c"sln".as_ptr(), &mut record) == 0 {
                return None;
            }
            let text = |text| CStr::from_ptr(text).to_string_lossy().into_owned();
            Some((record.currentline > 0).then(|| Frame {
                file: text(record.short_src),
                line: record.currentline as usize,
                function: (!record.name.is_null()).then(|| text(record.name)),
            }))
        }
    };
    (0..).map_while(at_level).flatten()
}
