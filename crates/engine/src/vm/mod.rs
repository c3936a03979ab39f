//! The boundary with Luau's C API, and the only `unsafe` code in the engine.
//!
//! mlua's own callbacks raise userdata where Roblox raises strings, cannot yield without an async
//! runtime, and cost several times as much. So the engine's functions are plain C functions, and
//! mlua holds the values that outlive a call.
//!
//! Luau raises errors as C++ exceptions. They cross only `C-unwind` frames, and drop what those own.

#![allow(unsafe_code, reason = "this module is the foreign boundary")]

mod arena;
mod chunk;
mod excerpt;
mod heap;
mod interrupt;
mod mark;
mod native;
mod pages;
mod reuse;
mod stack;
mod state;
mod thread;
mod variables;

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use mlua::{Lua, Table, Thread, Value, ffi};

pub use chunk::{Bytecode, compile};
pub use interrupt::STOPPED;
pub use native::{Exit, Native};
pub use stack::Stack;
pub use thread::{Resumed, ThreadState};

type State = *mut ffi::lua_State;

/// The engine's kinds of userdata. Each holds one number, which indexes a store in Rust.
#[derive(Debug, Clone, Copy)]
pub enum Tag {
    Instance = 120,
    Signal,
    Connection,
}

/// A userdata that lives as long as the VM, so that one object always has one identity.
#[derive(Debug, Clone, Copy)]
pub struct Pinned(i32);

pub struct Vm {
    pub lua: Lua,
    /// The thread that made the innermost call to the engine, or else the main one.
    current: Rc<Cell<State>>,
    /// mlua holds at most a million values for Rust, and has refused one.
    pub is_full: Cell<bool>,
    spare_thread: Cell<Option<Thread>>,
    /// `lua` is only a handle to this, and is dropped first.
    state: state::OwnedState,
    /// Luau's closures point into these, so they are dropped after `state`.
    natives: RefCell<Vec<Rc<native::Entry>>>,
}

impl Vm {
    /// The seed decides the addresses of its objects.
    pub fn new(seed: u64) -> mlua::Result<Self> {
        let (state, lua) = state::OwnedState::new(seed)?;
        Ok(Self {
            current: Rc::new(Cell::new(lua.state())),
            is_full: Cell::new(false),
            spare_thread: Cell::new(None),
            natives: RefCell::default(),
            state,
            lua,
        })
    }

    /// In bytes, with garbage. mlua's own count does not see the arena.
    pub fn used_memory(&self) -> usize {
        self.state.heap.used()
    }

    pub fn set_metatable(&self, tag: Tag, metatable: Table) {
        let state = self.current.get();
        // SAFETY: `current` is always a live thread of this VM. The call pops the table.
        unsafe {
            self.push(state, &Value::Table(metatable));
            ffi::lua_setuserdatametatable(state, tag as i32);
        }
    }

    pub fn pin(&self, tag: Tag, payload: u64) -> Pinned {
        let state = self.current.get();
        // SAFETY: `current` is live, and the pushed userdata is popped again.
        unsafe {
            push_userdata(state, tag, payload);
            let pinned = Pinned(ffi::lua_ref(state, -1));
            ffi::lua_pop(state, 1);
            pinned
        }
    }

    pub fn pinned_value(&self, pinned: Pinned) -> mlua::Result<Value> {
        let state = self.current.get();
        // SAFETY: `current` is live, and `pop` takes the one value that is pushed.
        unsafe {
            push_pinned(state, pinned);
            self.pop(state)
        }
    }

    /// The number in `value`, if it is a userdata of this kind.
    pub fn payload_of(&self, value: &Value, tag: Tag) -> Option<u64> {
        let state = self.current.get();
        // SAFETY: `current` is live, and the pushed value is popped again.
        unsafe {
            self.push(state, value);
            let payload = payload_at(state, -1, tag);
            ffi::lua_pop(state, 1);
            payload
        }
    }

    /// # Safety
    /// `state` must be a live thread of this VM.
    unsafe fn push(&self, state: State, value: &Value) {
        self.lua.exec_raw_lua(|raw| {
            // SAFETY: both threads belong to one VM, and both are given room first.
            unsafe {
                ffi::lua_rawcheckstack(raw.state(), 4);
                if raw.push_value(value).is_err() {
                    ffi::lua_pushnil(raw.state());
                }
                ffi::lua_rawcheckstack(state, 1);
                ffi::lua_xmove(raw.state(), state, 1);
            }
        });
    }

    /// Fails when mlua can hold no more values.
    ///
    /// # Safety
    /// `state` must be a live thread of this VM, with a value on its stack.
    unsafe fn pop(&self, state: State) -> mlua::Result<Value> {
        self.lua.exec_raw_lua(|raw| {
            // SAFETY: both threads belong to one VM, and mlua's is given room first.
            unsafe {
                ffi::lua_rawcheckstack(raw.state(), 4);
                ffi::lua_xmove(state, raw.state(), 1);
                raw.pop().inspect_err(|_| {
                    self.is_full.set(true);
                    ffi::lua_pop(raw.state(), 1);
                })
            }
        })
    }
}

/// # Safety
/// `state` must be a live thread.
unsafe fn push_userdata(state: State, tag: Tag, payload: u64) {
    // SAFETY: the new block has room for the payload, and Luau aligns it to eight bytes.
    unsafe {
        ffi::lua_rawcheckstack(state, 1);
        let block = ffi::lua_newuserdatataggedwithmetatable(state, size_of::<u64>(), tag as i32);
        block.cast::<u64>().write(payload);
    }
}

/// # Safety
/// `state` must be a live thread.
unsafe fn push_pinned(state: State, pinned: Pinned) {
    // SAFETY: room is made first, and any registry index may be read.
    unsafe {
        ffi::lua_rawcheckstack(state, 1);
        ffi::lua_rawgeti_(state, ffi::LUA_REGISTRYINDEX, pinned.0);
    }
}

/// # Safety
/// `state` must be a live thread, with a value at `index`.
unsafe fn payload_at(state: State, index: i32, tag: Tag) -> Option<u64> {
    // SAFETY: only `push_userdata` makes userdata with these tags, so a match holds a `u64`.
    unsafe {
        let block = ffi::lua_touserdatatagged(state, index, tag as i32);
        block.cast::<u64>().as_ref().copied()
    }
}
