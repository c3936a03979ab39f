//! A thread's stack.

use std::ffi::{CStr, c_int, c_void};
use std::marker::PhantomData;
use std::rc::Rc;

use mlua::{FromLuaMulti, IntoLuaMulti, Lua, ffi};

use super::{Bytes, Push, Read};
use crate::Environment;

/// The stack of a running thread, for callers that are C functions themselves.
#[derive(Clone, Copy)]
pub struct Stack<'a> {
    pub(super) state: *mut ffi::lua_State,
    frame: PhantomData<&'a Lua>,
}

/// What `type` says of a value, as far as conversions care.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Nil,
    Boolean,
    Number,
    String,
    Table,
    Function,
    Other,
}

impl<'a> Stack<'a> {
    /// # Safety
    ///
    /// For all of `'a`, `state` is a thread of an mlua VM that [`crate::install`] has prepared, and
    /// is inside a C function that may raise an error. Before each call of a method there is room
    /// for 16 more values, and each index given is one that Luau's C API accepts.
    #[inline]
    pub unsafe fn new(state: *mut ffi::lua_State) -> Self {
        Self {
            state,
            frame: PhantomData,
        }
    }

    /// The value at `index`, if it is a `T`.
    #[inline]
    pub fn read<T: Read>(self, index: c_int) -> Option<T> {
        T::read(self, index)
    }

    #[inline]
    pub fn push(self, value: impl Push) {
        value.push_onto(self);
    }

    /// What `typeof` says of the value at `index`.
    pub fn type_name(self, index: c_int) -> String {
        // SAFETY: by `new`. The name is a C string that the VM owns, copied at once.
        let name = unsafe { CStr::from_ptr(ffi::luaL_typename(self.state, index)) };
        name.to_string_lossy().into_owned()
    }

    #[inline]
    pub(crate) fn kind(self, index: c_int) -> Kind {
        // SAFETY: by `new`.
        match unsafe { ffi::lua_type(self.state, index) } {
            ffi::LUA_TNONE | ffi::LUA_TNIL => Kind::Nil,
            ffi::LUA_TBOOLEAN => Kind::Boolean,
            ffi::LUA_TNUMBER => Kind::Number,
            ffi::LUA_TSTRING => Kind::String,
            ffi::LUA_TTABLE => Kind::Table,
            ffi::LUA_TFUNCTION => Kind::Function,
            _ => Kind::Other,
        }
    }

    #[inline]
    pub(crate) fn is_truthy(self, index: c_int) -> bool {
        // SAFETY: by `new`.
        unsafe { ffi::lua_toboolean(self.state, index) != 0 }
    }

    #[inline]
    pub(crate) fn top(self) -> c_int {
        // SAFETY: by `new`.
        unsafe { ffi::lua_gettop(self.state) }
    }

    #[inline]
    pub(super) fn pop(self, count: c_int) {
        // SAFETY: by `new`; callers pop only what they pushed.
        unsafe { ffi::lua_pop(self.state, count) }
    }

    /// Makes room for `count` more values, or raises a stack overflow.
    pub(super) fn reserve(self, count: c_int) {
        // SAFETY: by `new`.
        unsafe { ffi::luaL_checkstack_(self.state, count, c"too many values".as_ptr()) }
    }

    /// Calls the function at `index`, and leaves its first result on top.
    pub(crate) fn call(self, index: c_int, argument: impl Push) {
        // SAFETY: by `new`.
        unsafe { ffi::lua_pushvalue(self.state, index) };
        self.push(argument);
        // SAFETY: the function and its one argument are on top.
        unsafe { ffi::lua_call(self.state, 1, 1) }
    }

    /// Pushes the VM's one value for `key`, which `create` pushes the first time.
    pub(super) fn push_interned(self, key: *const c_void, create: impl FnOnce()) {
        // SAFETY: by `new`. The key is only compared, and `create` pushes one value.
        unsafe {
            if ffi::lua_rawgetp(self.state, ffi::LUA_REGISTRYINDEX, key) == ffi::LUA_TNIL {
                self.pop(1);
                create();
                ffi::lua_pushvalue(self.state, -1);
                ffi::lua_rawsetp(self.state, ffi::LUA_REGISTRYINDEX, key);
            }
        }
    }

    /// `chunk:line` of the nearest Luau caller, or nothing.
    pub(super) fn location(self) -> String {
        // SAFETY: by `new`.
        let depth = unsafe { ffi::lua_stackdepth(self.state) };
        let at_level = |level| {
            // SAFETY: by `new`. It pushes one string, which is empty for a C function.
            unsafe { ffi::luaL_where(self.state, level) };
            let Bytes(place) = self.read(-1).unwrap_or_default();
            self.pop(1);
            Some(String::from_utf8_lossy(place.strip_suffix(b": ")?).into_owned())
        };
        (1..depth).find_map(at_level).unwrap_or_default()
    }

    pub(crate) fn lua(self) -> &'a Lua {
        // SAFETY: by `new`, mlua made this VM, and it outlives the running function.
        unsafe { Lua::get_or_init_from_ptr(self.state) }
    }

    pub(crate) fn environment(self) -> Rc<Environment> {
        let environment = self.lua().app_data_ref::<Rc<Environment>>();
        Rc::clone(&environment.expect("`install` stores the environment before any member exists"))
    }
}

/// Runs `body` on a fresh frame that holds `values`. Gives its result, and what it left there.
pub(crate) fn with_stack<T, R: FromLuaMulti>(
    lua: &Lua,
    values: impl IntoLuaMulti,
    body: impl FnOnce(Stack) -> T,
) -> mlua::Result<(T, R)> {
    let unprepared = || mlua::Error::runtime("the datatypes are not installed in this VM");
    if lua.app_data_ref::<Rc<Environment>>().is_none() {
        return Err(unprepared());
    }
    let mut result = None;
    // SAFETY: `exec_raw` runs the closure as a protected C function, which has 20 free slots.
    let left = unsafe { lua.exec_raw(values, |state| result = Some(body(Stack::new(state)))) }?;
    Ok((result.ok_or_else(unprepared)?, left))
}
