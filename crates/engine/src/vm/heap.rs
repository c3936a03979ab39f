//! A VM's memory, which behaves the same in every run.
//!
//! Luau paces its collector by the real clock, and what is collected when decides the addresses of
//! later objects. So its pacing is off: a whole cycle runs each time that the heap has doubled.

use std::{
    cell::{Cell, OnceCell, RefCell},
    ffi::c_void,
    ptr::{self, NonNull},
    rc::Rc,
};

use mlua::ffi;
use rustc_hash::FxHashMap;

use super::{
    State,
    arena::{Arena, size_class},
    interrupt::{self, Watcher},
};

/// The heap may always grow by this much between two cycles.
const HEADROOM: usize = 2 << 20;

thread_local! {
    /// By the data of each state's allocator, which stays mlua's. A VM never leaves its thread.
    static HEAPS: RefCell<FxHashMap<*mut c_void, Rc<Heap>>> = RefCell::default();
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

pub struct Heap {
    arena: RefCell<Arena>,
    main: State,
    /// mlua's allocator and its data, which made the state and must free what it made.
    first: (ffi::lua_Alloc, *mut c_void),
    collection: Cell<Collection>,
    collect_at: Cell<usize>,
    /// Each coroutine that has not been collected, with its place in the order of creation.
    threads: RefCell<FxHashMap<State, u64>>,
    threads_made: Cell<u64>,
    /// How often a running thread has been handed to anyone.
    pub(super) reveals: Cell<u64>,
    pub(super) watcher: OnceCell<Watcher>,
}

impl Heap {
    /// From now on, [`reallocate`] and [`note_thread`] work for this state.
    ///
    /// # Safety
    /// `main` must be the main thread of a state that is closed before [`Heap::forget`].
    pub(super) unsafe fn adopt(main: State, arena: Arena) -> Rc<Self> {
        let mut data = ptr::null_mut();
        // SAFETY: the state is live.
        let allocator = unsafe { ffi::lua_getallocf(main, &mut data) };
        let heap = Rc::new(Self {
            arena: RefCell::new(arena),
            first: (allocator, data),
            collection: Cell::new(Collection::NotDue),
            collect_at: Cell::new(HEADROOM),
            threads: RefCell::default(),
            threads_made: Cell::new(0),
            reveals: Cell::new(0),
            watcher: OnceCell::new(),
            main,
        });
        HEAPS.with_borrow_mut(|heaps| heaps.insert(data, heap.clone()));
        heap
    }

    pub(super) fn forget(&self) {
        HEAPS.with_borrow_mut(|heaps| heaps.remove(&self.first.1));
    }

    /// # Safety
    /// `state` must be a thread of a state that was adopted.
    pub(super) unsafe fn of(state: State) -> Rc<Self> {
        let mut data = ptr::null_mut();
        // SAFETY: the state is live.
        unsafe { ffi::lua_getallocf(state, &mut data) };
        Self::with_data(data)
    }

    fn with_data(data: *mut c_void) -> Rc<Self> {
        HEAPS.with_borrow(|heaps| heaps[&data].clone())
    }

    pub(super) fn holds(&self, address: *mut c_void) -> bool {
        self.arena.borrow().holds(address.addr())
    }

    /// The size of all objects, with those that are not collected yet.
    pub(super) fn used(&self) -> usize {
        // SAFETY: the state is live, and this only reads a count.
        unsafe { ffi::lua_totalbytes(self.main, -1) }
    }

    /// Oldest first. The pointers hold until the next collection.
    pub(super) fn threads(&self) -> Vec<State> {
        let threads = self.threads.borrow();
        let mut all: Vec<_> = threads.keys().copied().collect();
        all.sort_by_key(|thread| threads[thread]);
        all
    }

    pub(super) fn list_as_newest(&self, thread: State) {
        let order = self.threads_made.replace(self.threads_made.get() + 1);
        self.threads.borrow_mut().insert(thread, order);
    }

    pub(super) fn note_reveal(&self) {
        self.reveals.set(self.reveals.get() + 1);
    }

    /// For an interrupt between instructions. Says whether further interrupts are needed.
    pub(super) fn allow_collection(&self) -> bool {
        if self.collection.get() == Collection::Due {
            self.collection.set(Collection::Allowed);
            // SAFETY: the state is live, and this only sets a threshold.
            unsafe { ffi::lua_gc(self.main, ffi::LUA_GCRESTART, 0) };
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
        // SAFETY: the state is live, and this only sets a threshold.
        unsafe { ffi::lua_gc(self.main, ffi::LUA_GCSTOP, 0) };
        let live = self.used();
        self.collect_at.set(live + live.max(HEADROOM));
        self.collection.set(Collection::NotDue);
    }

    fn grow(&self, bytes: usize) -> Option<NonNull<u8>> {
        let block = self.arena.borrow_mut().allocate(bytes)?;
        if self.collection.get() == Collection::NotDue
            && self.used() + bytes > self.collect_at.get()
        {
            self.collection.set(Collection::Due);
            // SAFETY: the state is live, and was adopted.
            unsafe { interrupt::request(self.main) };
        }
        Some(block)
    }
}

pub(super) unsafe extern "C" fn reallocate(
    data: *mut c_void,
    old: *mut c_void,
    old_size: usize,
    size: usize,
) -> *mut c_void {
    let heap = Heap::with_data(data);
    let is_ours = heap.holds(old);
    let block = match size {
        0 => None,
        _ if size > isize::MAX as usize => return ptr::null_mut(),
        _ if is_ours && size_class(size) == size_class(old_size) => return old,
        _ => match heap.grow(size_class(size)) {
            None => return ptr::null_mut(),
            block => block,
        },
    };
    if let Some(old) = NonNull::new(old.cast::<u8>()) {
        // SAFETY: Luau gives a block of `old_size` bytes, which one of the two allocators made.
        unsafe {
            block.inspect(|block| block.copy_from_nonoverlapping(old, size.min(old_size)));
            if is_ours {
                heap.arena.borrow_mut().free(old, size_class(old_size));
            } else {
                (heap.first.0)(data, old.as_ptr().cast(), old_size, 0);
            }
        }
    }
    block.map_or(ptr::null_mut(), |block| block.as_ptr().cast())
}

/// `parent` is null for a thread that is being freed.
pub(super) unsafe extern "C-unwind" fn note_thread(parent: State, thread: State) {
    // SAFETY: only an `OwnedState` has this callback, and Luau has room for only one.
    let heap = unsafe {
        super::mark::inherit(parent, thread);
        Heap::of(thread)
    };
    if parent.is_null() {
        heap.threads.borrow_mut().remove(&thread);
    } else {
        heap.list_as_newest(thread);
    }
}
