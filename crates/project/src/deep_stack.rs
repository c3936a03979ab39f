//! Threads for code that recurses over what users write: nested models, and Luau's syntax.

use std::thread::{self, Scope, ScopedJoinHandle};

/// Enough for all the nesting that [`crate::limits`] and Luau's own parser let through.
pub const SIZE: usize = 256 << 20;

/// What a panic starts with when any thread cannot be started, as under a cap on memory.
pub const NO_THREAD: &str = "the system has no memory left for another thread";

pub fn builder() -> thread::Builder {
    thread::Builder::new().stack_size(SIZE)
}

pub fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> ScopedJoinHandle<'scope, T> {
    let thread = builder().spawn_scoped(scope, work);
    thread.expect(NO_THREAD)
}

/// The thread's result. Its panic goes on in the caller.
pub fn join<T>(thread: ScopedJoinHandle<T>) -> T {
    thread
        .join()
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

pub fn run<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| join(spawn(scope, work)))
}
