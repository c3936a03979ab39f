//! Making a Luau state whose objects all lie in an arena.
//!
//! mlua takes no allocator, and cannot wrap a Luau state that it did not make. So it makes a bare
//! one, whose allocator is then replaced.

use std::{ptr, rc::Rc};

use mlua::{Lua, LuaOptions, StdLib, ffi};

use super::{
    State,
    arena::Arena,
    heap::{self, Heap},
    interrupt::Alarm,
};

/// Luau keeps objects of up to this size on pages, each for one size.
const LARGEST_ON_A_PAGE: usize = 1024;

/// Closes the state when it is dropped.
pub struct OwnedState {
    pub(super) heap: Rc<Heap>,
    running: Option<(Alarm, Lua)>,
}

impl OwnedState {
    /// The handle must be dropped before the state is.
    pub fn new(seed: u64) -> mlua::Result<(Self, Lua)> {
        let no_memory = || mlua::Error::runtime("the system has no memory for another VM");
        let arena = Arena::new(seed).ok_or_else(no_memory)?;
        // The original collects garbage as it is dropped, which costs least now.
        let lua = Lua::new_with(StdLib::NONE, LuaOptions::new())?.clone();
        let state = lua.state();
        // SAFETY: the state is new, and `drop` closes it before it forgets the heap.
        unsafe {
            let allocator = allocator_of(state).ok_or_else(|| {
                mlua::Error::runtime("this build of Luau has its allocator in an unknown place")
            })?;
            let heap = Heap::adopt(state, arena);
            ffi::lua_gc(state, ffi::LUA_GCCOLLECT, 0);
            heap.end_cycle();
            allocator.write(heap::reallocate);
            fill_first_pages(state, &heap);
            ffi::luaL_openlibs(state);
            super::reuse::watch_running(state);
            (*ffi::lua_callbacks(state)).userthread = Some(heap::note_thread);
            let running = Some((Alarm::new(state), lua.clone()));
            Ok((Self { heap, running }, lua))
        }
    }
}

impl Drop for OwnedState {
    fn drop(&mut self) {
        let handle = self.running.take().map(|(alarm, lua)| {
            drop(alarm);
            lua.weak()
        });
        // A handle that someone has kept keeps the state open, and then its memory must stay.
        if handle.is_some_and(|it| it.try_upgrade().is_none()) {
            self.heap.forget();
        }
    }
}

/// Luau can tell its allocator, but has no call to set it. It lies just before its data, between
/// the main thread and the callbacks, which are all one block.
///
/// # Safety
/// `main` must be a live main thread.
unsafe fn allocator_of(main: State) -> Option<*mut ffi::lua_Alloc> {
    // SAFETY: each word that is read lies within that block.
    unsafe {
        let mut data = ptr::null_mut();
        let wanted = [ffi::lua_getallocf(main, &mut data) as usize, data.addr()];
        let words = ffi::lua_callbacks(main).addr().checked_sub(main.addr())? / size_of::<usize>();
        let mut pairs = (0..words).map(|at| main.cast::<usize>().add(at).cast::<[usize; 2]>());
        pairs
            .find(|pair| pair.read_volatile() == wanted)
            .map(<*mut _>::cast)
    }
}

/// Takes up all room on the pages that mlua's allocator gave, for good, so that no later object
/// gets an address there. What is on them already is kept alive for the same reason.
///
/// # Safety
/// `state` must be the live main thread of `heap`, with its collector stopped.
unsafe fn fill_first_pages(state: State, heap: &Heap) {
    // SAFETY: a new state has room for these two values, and both are popped.
    unsafe {
        ffi::lua_createtable(state, 4096, 0);
        let mut count = 0;
        let mut keep = || {
            count += 1;
            ffi::lua_rawseti_(state, -2, count);
        };
        for size in (8..LARGEST_ON_A_PAGE).step_by(8) {
            while !heap.holds(ffi::lua_newbuffer(state, size)) {
                keep();
            }
            ffi::lua_pop(state, 1);
        }
        ffi::lua_clonetable(state, ffi::LUA_GLOBALSINDEX);
        keep();
        ffi::lua_ref(state, -1);
        ffi::lua_pop(state, 1);
    }
}
