//! Running worlds on all cores, and surviving a fault of the engine's own.

use std::{
    collections::BTreeMap,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Mutex,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
};

use conductor_project::deep_stack;

/// Luau allows 200 nested calls through C, and each may carry the engine's frames.
pub const STACK: usize = 64 << 20;

/// A fault of the engine's own costs one file, and is no pass.
pub fn guarded<T>(work: impl FnOnce() -> mlua::Result<T>) -> Result<T, String> {
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(result) => result.map_err(|error| format!("the engine could not run it: {error}")),
        Err(_) => {
            Err("Conductor has a bug that this code brings out. Please report it.".to_owned())
        }
    }
}

/// The results are in the order of the items.
pub fn in_parallel<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let (next, results) = (AtomicUsize::new(0), Mutex::new(BTreeMap::new()));
    let worker = || {
        let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|at| *at < items.len());
        while let Some(at) = take() {
            let result = work(&items[at]);
            results
                .lock()
                .expect("no work runs under the lock")
                .insert(at, result);
        }
    };
    let cores = thread::available_parallelism().map_or(1, usize::from);
    thread::scope(|scope| {
        for _ in 0..cores.min(items.len()) {
            let thread = thread::Builder::new().stack_size(STACK);
            deep_stack::started(thread.spawn_scoped(scope, worker));
        }
    });
    results
        .into_inner()
        .expect("no work runs under the lock")
        .into_values()
        .collect()
}
