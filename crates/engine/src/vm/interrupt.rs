//! Breaking into running code now and then, so that it pays nothing between.
//!
//! An interrupt comes by the real clock, so it must leave no trace in the VM's heap. mlua's own
//! allocates.

use std::{
    ffi::{CStr, c_int},
    sync::{Condvar, Mutex, MutexGuard, Once, PoisonError},
    thread,
    time::Duration,
};

use mlua::ffi;

use super::{State, Vm, heap::Heap, thread::frames_kept};
use crate::Frame;

pub const STOPPED: &CStr = c"the engine has stopped";

const INTERVAL: Duration = Duration::from_millis(10);

/// Given a way to read the running thread's stack, says whether the VM must stop.
pub type Watcher = Box<dyn Fn(&dyn Fn() -> Vec<Frame>) -> bool>;

#[derive(PartialEq)]
struct Target(State);

// SAFETY: the timer only sets the state's interrupt, which Luau lets any thread do.
unsafe impl Send for Target {}

static TARGETS: Mutex<Vec<Target>> = Mutex::new(Vec::new());
static HAS_TARGETS: Condvar = Condvar::new();

fn targets() -> MutexGuard<'static, Vec<Target>> {
    TARGETS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Has the process's one timer interrupt a state, until it is dropped.
pub(super) struct Alarm(Target);

impl Alarm {
    /// # Safety
    /// `state` must be that of an `OwnedState`, and outlive the alarm.
    pub unsafe fn new(state: State) -> Self {
        static TIMER: Once = Once::new();
        TIMER.call_once(|| drop(thread::spawn(keep_time)));
        targets().push(Target(state));
        HAS_TARGETS.notify_one();
        Self(Target(state))
    }
}

impl Drop for Alarm {
    fn drop(&mut self) {
        targets().retain(|it| *it != self.0);
    }
}

fn keep_time() {
    loop {
        thread::sleep(INTERVAL);
        let targets = HAS_TARGETS.wait_while(targets(), |it| it.is_empty());
        for target in targets.unwrap_or_else(PoisonError::into_inner).iter() {
            // SAFETY: a state leaves the list, under this lock, before it is closed.
            unsafe { request(target.0) };
        }
    }
}

/// # Safety
/// `state` must be a live thread of an `OwnedState`.
pub(super) unsafe fn request(state: State) {
    // SAFETY: the callbacks live as long as the state.
    unsafe { (&raw mut (*ffi::lua_callbacks(state)).interrupt).write_volatile(Some(on_interrupt)) }
}

unsafe extern "C-unwind" fn on_interrupt(state: State, collector_state: c_int) {
    // SAFETY: only an `OwnedState` has this callback. Luau allows an error from any interrupt but
    // the collector's, and the thread does not run while its stack is read.
    unsafe {
        let heap = Heap::of(state);
        if collector_state >= 0 {
            return heap.on_step(state);
        }
        let is_needed_again = heap.allow_collection();
        if (heap.watcher.get()).is_some_and(|must_stop| must_stop(&|| frames_kept(state))) {
            // The interrupt stays set, so code that catches this meets it again at its next call.
            ffi::lua_rawcheckstack(state, 1);
            ffi::lua_pushstring_(state, STOPPED.as_ptr());
            ffi::lua_error(state);
        }
        if !is_needed_again {
            (&raw mut (*ffi::lua_callbacks(state)).interrupt).write_volatile(None);
        }
    }
}

impl Vm {
    /// Only the first watcher counts.
    pub fn watch(&self, watcher: Watcher) {
        self.state.heap.watcher.get_or_init(|| watcher);
    }
}
