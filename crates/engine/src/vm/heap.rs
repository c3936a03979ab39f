//! A Luau state whose memory behaves the same in every run.
//!
//! Luau paces its collector by the real clock, and what is collected when decides the addresses of
//! later objects. So its pacing is off: a whole cycle runs each time that the heap has doubled.

use std::{
    cell::{Cell, OnceCell, RefCell},
    ffi::c_void,
    ptr::{self, NonNull},
    rc::Rc,
    sync::Once,
};

use mlua::{Lua, LuaOptions, StdLib, ffi};
use rustc_hash::FxHashMap;

use super::{
    State,
    arena::{Arena, size_class},
    interrupt::{self, Alarm, Watcher},
};

/// The heap may always grow by this much between two cycles.
const HEADROOM: usize = 2 << 20;

/// mlua takes any allocator's data to start with its own record of the memory in use and its limit.
#[repr(C)]
#[derive(Default)]
struct MluaRecord {
    used: Cell<usize>,
    limit_and_flags: Cell<[usize; 2]>,
}

#[derive(Clone, Copy, PartialEq)]
enum Collection {
    NotDue,
    /// The allocator may not touch the collector, so this waits for the next interrupt.
    Due,
    /// Luau's collector is on, and takes a step when it is next safe to.
    Allowed,
    Stepping,
    Finishing,
}

#[repr(C)]
pub struct Heap {
    mlua: MluaRecord,
    arena: RefCell<Arena>,
    /// Null until the state is whole.
    main: Cell<State>,
    collection: Cell<Collection>,
    collect_at: Cell<usize>,
    /// Each coroutine that has not been collected, with its place in the order of creation.
    threads: RefCell<FxHashMap<State, u64>>,
    threads_made: Cell<u64>,
    pub(super) watcher: OnceCell<Watcher>,
}

/// Closes the state when it is dropped.
pub struct OwnedState {
    pub(super) heap: Rc<Heap>,
    alarm: Option<Alarm>,
}

impl OwnedState {
    /// The handle must be dropped before the state is.
    pub fn new(seed: u64) -> mlua::Result<(Self, Lua)> {
        // mlua sets Luau's flags for the whole process when it makes a state of its own.
        static FLAGS: Once = Once::new();
        FLAGS.call_once(|| drop(Lua::new_with(StdLib::NONE, LuaOptions::new())));
        let no_memory = || mlua::Error::runtime("the system has no memory for another VM");
        let heap = Rc::new(Heap {
            mlua: MluaRecord::default(),
            arena: RefCell::new(Arena::new(seed).ok_or_else(no_memory)?),
            main: Cell::default(),
            collection: Cell::new(Collection::NotDue),
            collect_at: Cell::new(HEADROOM),
            threads: RefCell::default(),
            threads_made: Cell::new(0),
            watcher: OnceCell::new(),
        });
        // SAFETY: the heap outlives the state, and the arena's first chunk holds all of this.
        unsafe {
            let state = ffi::lua_newstate(reallocate, Rc::as_ptr(&heap).cast_mut().cast());
            ffi::lua_gc(state, ffi::LUA_GCSTOP, 0);
            if ffi::luau_codegen_supported() != 0 {
                ffi::luau_codegen_create(state);
            }
            ffi::luaL_openlibs(state);
            let lua = Lua::get_or_init_from_ptr(state).clone();
            (*ffi::lua_callbacks(state)).userthread = Some(note_thread);
            heap.main.set(state);
            let alarm = Some(Alarm::new(state));
            Ok((Self { heap, alarm }, lua))
        }
    }
}

impl Drop for OwnedState {
    fn drop(&mut self) {
        self.alarm.take();
        let state = self.heap.main.take();
        // SAFETY: nothing runs in the state, and the alarm no longer writes to it.
        unsafe {
            (*ffi::lua_callbacks(state)).userthread = None;
            ffi::lua_close(state);
        }
    }
}

impl Heap {
    /// # Safety
    /// `state` must be a thread of an [`OwnedState`], which outlives the reference.
    pub(super) unsafe fn of<'a>(state: State) -> &'a Self {
        let mut data = ptr::null_mut();
        // SAFETY: the allocator's data is the heap.
        unsafe {
            ffi::lua_getallocf(state, &mut data);
            &*data.cast()
        }
    }

    /// Oldest first. The pointers hold until the next collection.
    pub(super) fn threads(&self) -> Vec<State> {
        let threads = self.threads.borrow();
        let mut all: Vec<_> = threads.keys().copied().collect();
        all.sort_by_key(|thread| threads[thread]);
        all
    }

    /// For an interrupt between instructions. Says whether further interrupts are needed.
    pub(super) fn allow_collection(&self) -> bool {
        if self.collection.get() == Collection::Due {
            self.collection.set(Collection::Allowed);
            // SAFETY: the state is live, and this only sets a threshold.
            unsafe { ffi::lua_gc(self.main.get(), ffi::LUA_GCRESTART, 0) };
        }
        self.collection.get() != Collection::NotDue
    }

    /// # Safety
    /// Only for the interrupts with which the collector begins and ends a step on `state`.
    pub(super) unsafe fn on_step(&self, state: State) {
        match self.collection.get() {
            Collection::Allowed => self.collection.set(Collection::Stepping),
            Collection::Stepping => {
                self.collection.set(Collection::Finishing);
                // SAFETY: a step has just ended, so it is safe to take more.
                while unsafe { ffi::lua_gc(state, ffi::LUA_GCSTEP, 1 << 20) } == 0 {}
                self.end_cycle();
            }
            _ => {}
        }
    }

    /// Turns off the pacing, which each cycle leaves on.
    pub(super) fn end_cycle(&self) {
        // SAFETY: the state is live, and neither call touches its objects.
        let live = unsafe {
            ffi::lua_gc(self.main.get(), ffi::LUA_GCSTOP, 0);
            ffi::lua_totalbytes(self.main.get(), -1)
        };
        self.collect_at.set(live + live.max(HEADROOM));
        self.collection.set(Collection::NotDue);
    }

    fn grow(&self, bytes: usize) -> Option<NonNull<u8>> {
        let block = self.arena.borrow_mut().allocate(bytes)?;
        self.mlua.used.set(self.mlua.used.get() + bytes);
        let main = self.main.get();
        // SAFETY: the state is live, and neither call touches its objects.
        unsafe {
            if !main.is_null()
                && self.collection.get() == Collection::NotDue
                && ffi::lua_totalbytes(main, -1) + bytes > self.collect_at.get()
            {
                self.collection.set(Collection::Due);
                interrupt::request(main);
            }
        }
        Some(block)
    }
}

unsafe extern "C" fn reallocate(
    data: *mut c_void,
    old: *mut c_void,
    old_size: usize,
    size: usize,
) -> *mut c_void {
    // SAFETY: `data` is the heap, and `old` is null or a block of `old_size` bytes from here.
    unsafe {
        let (heap, old) = (&*data.cast::<Heap>(), NonNull::new(old.cast::<u8>()));
        let block = match (size, old) {
            (0, _) => None,
            _ if size > isize::MAX as usize => return ptr::null_mut(),
            (_, Some(old)) if size_class(size) == size_class(old_size) => {
                return old.as_ptr().cast();
            }
            _ => match heap.grow(size_class(size)) {
                None => return ptr::null_mut(),
                block => block,
            },
        };
        if let Some(old) = old {
            block.inspect(|block| block.copy_from_nonoverlapping(old, size.min(old_size)));
            heap.arena.borrow_mut().free(old, size_class(old_size));
            (heap.mlua.used).set(heap.mlua.used.get() - size_class(old_size));
        }
        block.map_or(ptr::null_mut(), |block| block.as_ptr().cast())
    }
}

/// `parent` is null for a thread that is being freed.
unsafe extern "C-unwind" fn note_thread(parent: State, thread: State) {
    // SAFETY: only an `OwnedState` has this callback.
    let heap = unsafe { Heap::of(thread) };
    let mut threads = heap.threads.borrow_mut();
    match parent.is_null() {
        true => threads.remove(&thread),
        false => threads.insert(thread, heap.threads_made.replace(heap.threads_made.get() + 1)),
    };
}
