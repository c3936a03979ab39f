//! Threads for code that recurses over what users write: nested models, and Luau's syntax.

use std::{
    io,
    thread::{self, Scope, ScopedJoinHandle},
};

/// Enough for all the nesting that [`crate::limits`] and Luau's own parser let through.
pub const SIZE: usize = 256 << 20;

/// The payload of a panic that is no bug: the system has refused a thread.
pub struct NoThread(pub io::Error);

/// Unwinds with [`NoThread`] on an error, since no work can go on without its thread.
pub fn started<T>(thread: io::Result<T>) -> T {
    thread.unwrap_or_else(|error| std::panic::panic_any(NoThread(error)))
}

pub fn builder() -> thread::Builder {
    thread::Builder::new().stack_size(SIZE)
}

pub fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> ScopedJoinHandle<'scope, T> {
    started(builder().spawn_scoped(scope, work))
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
