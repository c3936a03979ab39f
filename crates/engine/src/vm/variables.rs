//! Reading what functions and suspended threads refer to.

use std::{
    ffi::{CStr, c_char},
    mem,
};

use mlua::{Function, Thread, Value, ffi};

use super::{State, Vm};
use crate::Frame;

impl Vm {
    /// The names are empty unless the code was compiled with them.
    pub fn named_upvalues(&self, function: &Function) -> Vec<(String, Value)> {
        let state = self.current.get();
        // SAFETY: `current` is live, the function stays on top while it is read, and is then popped.
        unsafe {
            self.push(state, &Value::Function(function.clone()));
            let all = self.each(state, |index| ffi::lua_getupvalue(state, -1, index));
            ffi::lua_pop(state, 1);
            all
        }
    }

    /// The locals and upvalues of each Luau function on a suspended thread's stack.
    pub fn variables_of(&self, thread: &Thread) -> Vec<(Frame, String, Value)> {
        let (state, mut all) = (thread.state(), Vec::new());
        let mut frames = self.frames_of(thread).into_iter();
        // SAFETY: the handle keeps the thread alive, and a zeroed record is a valid one to fill. `f`
        // pushes the function, which is popped again.
        unsafe {
            let mut record: ffi::lua_Debug = mem::zeroed();
            for level in 0..ffi::lua_stackdepth(state) {
                ffi::lua_rawcheckstack(state, 1);
                if ffi::lua_getinfo(state, level, c"lf".as_ptr(), &mut record) == 0 {
                    break;
                }
                if let Some(frame) = (record.currentline > 0).then(|| frames.next()).flatten() {
                    let upvalues = self.each(state, |it| ffi::lua_getupvalue(state, -1, it));
                    let locals = self.each(state, |it| ffi::lua_getlocal(state, level, it));
                    let both = locals.into_iter().chain(upvalues);
                    all.extend(both.map(|(name, value)| (frame.clone(), name, value)));
                }
                ffi::lua_pop(state, 1);
            }
        }
        all
    }

    /// As [`Vm::suspended_threads`], each with the function in which it yielded.
    pub fn suspended_handles(&self) -> Vec<(Thread, String)> {
        let handle = |(address, call, _): (*const _, String, _)| {
            let state: State = <*const std::ffi::c_void>::cast_mut(address).cast();
            // SAFETY: the thread has just outlived a collection, and none runs until a script does.
            let value = unsafe {
                ffi::lua_rawcheckstack(state, 1);
                ffi::lua_pushthread(state);
                self.pop(state).ok()?
            };
            Some((value.as_thread()?.clone(), call))
        };
        let threads = self.suspended_threads().into_iter();
        threads.filter_map(handle).collect()
    }

    /// # Safety
    /// `state` must be a live thread. `get` must push one value on it and give its name, or push
    /// nothing and give null.
    unsafe fn each(
        &self,
        state: State,
        get: impl Fn(i32) -> *const c_char,
    ) -> Vec<(String, Value)> {
        let variable = |index| {
            // SAFETY: room is made first, and the name is copied at once.
            unsafe {
                ffi::lua_rawcheckstack(state, 1);
                let name = get(index);
                let name = (!name.is_null()).then(|| CStr::from_ptr(name).to_string_lossy())?;
                Some((name.into_owned(), self.pop(state).unwrap_or(Value::Nil)))
            }
        };
        (1..).map_while(variable).collect()
    }
}
