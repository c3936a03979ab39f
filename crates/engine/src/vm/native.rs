//! Rust closures as Luau functions.

use std::{
    cell::Cell,
    ffi::{CString, c_int},
    rc::Rc,
};

use mlua::{FromLua, Function, Value, ffi};

use super::{Stack, State, Vm};

/// How a native function ends.
pub enum Exit {
    /// With all that it pushed.
    Return,
    /// Whatever resumes the thread supplies the results.
    Yield,
    /// With the last value that it pushed as the error.
    Raise,
}

pub(super) struct Entry {
    name: CString,
    current: Rc<Cell<State>>,
    run: Box<dyn Fn(Stack) -> Exit>,
}

/// The code of a native function, from which any number of closures can be made.
#[derive(Debug, Clone, Copy)]
pub struct Native(usize);

impl Vm {
    pub fn native(&self, name: &str, run: impl Fn(Stack) -> Exit + 'static) -> Native {
        let mut natives = self.natives.borrow_mut();
        natives.push(Rc::new(Entry {
            name: CString::new(name).unwrap_or_default(),
            current: self.current.clone(),
            run: Box::new(run),
        }));
        Native(natives.len() - 1)
    }

    /// A function that runs `native`, which can read `bound` through [`Stack::bound`].
    pub fn closure(&self, native: Native, bound: &Value) -> mlua::Result<Function> {
        self.close(native, bound, dispatch, None)
    }

    /// A function of `(token, handler, body, ...)` that calls `body` as `xpcall` would. When that
    /// ends, however often it yielded, `native` gets `(token, handler, results..., succeeded)`.
    pub fn supervisor(&self, native: Native) -> mlua::Result<Function> {
        self.close(native, &Value::Nil, supervise, Some(conclude))
    }

    fn close(
        &self,
        native: Native,
        bound: &Value,
        function: ffi::lua_CFunction,
        continuation: Option<ffi::lua_Continuation>,
    ) -> mlua::Result<Function> {
        let entry = self.natives.borrow()[native.0].clone();
        let state = self.current.get();
        // SAFETY: `current` is live. `natives` keeps the entry and its name for longer than the VM.
        let value = unsafe {
            ffi::lua_rawcheckstack(state, 2);
            ffi::lua_pushlightuserdata(state, Rc::as_ptr(&entry).cast_mut().cast());
            self.push(state, bound);
            ffi::lua_pushcclosurek(state, function, entry.name.as_ptr(), 2, continuation);
            self.pop(state)?
        };
        Function::from_lua(value, &self.lua)
    }
}

/// Puts the outer thread back, also when an error unwinds the call.
struct Entered<'a>(&'a Cell<State>, State);

impl Drop for Entered<'_> {
    fn drop(&mut self) {
        self.0.set(self.1);
    }
}

unsafe extern "C-unwind" fn dispatch(state: State) -> c_int {
    // SAFETY: Luau calls this only through a closure from `Vm::close`, whose first upvalue points
    // to a live entry. Scripts cannot reach a C function's upvalues.
    unsafe {
        let entry = &*ffi::lua_tolightuserdata(state, ffi::lua_upvalueindex(1)).cast::<Entry>();
        let count = ffi::lua_gettop(state);
        let exit = {
            let _entered = Entered(&entry.current, entry.current.replace(state));
            (entry.run)(Stack::new(state, count))
        };
        let pushed = ffi::lua_gettop(state) - count;
        match exit {
            Exit::Yield => ffi::lua_yield(state, 0),
            Exit::Raise if pushed > 0 => ffi::lua_error(state),
            Exit::Return | Exit::Raise => pushed,
        }
    }
}

unsafe extern "C-unwind" fn supervise(state: State) -> c_int {
    // SAFETY: the closure has a continuation. A script can get hold of it through `debug.info`, so
    // the arguments are counted first.
    unsafe {
        match ffi::lua_gettop(state) - 3 {
            ..0 => 0,
            arguments => ffi::lua_pcallyieldable(state, arguments, ffi::LUA_MULTRET, 2),
        }
    }
}

unsafe extern "C-unwind" fn conclude(state: State, status: c_int) -> c_int {
    // SAFETY: a continuation runs in its closure's frame, so `dispatch` finds its upvalues.
    unsafe {
        ffi::lua_rawcheckstack(state, 1);
        ffi::lua_pushboolean(state, (status == ffi::LUA_OK).into());
        dispatch(state)
    }
}
