//! The threads that are suspended, and what each waits for.

use rustc_hash::FxHashMap;

use crate::{Engine, Frame, InstanceId};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Wait {
    /// `WaitForChild`, with the full name of what it waits for.
    Child { path: String, place_may_own: bool },
    /// `task.wait` or `wait`.
    Time,
    /// A module that another thread is loading.
    Module,
    /// `coroutine.yield`, as under promises and signals that are written in Luau.
    Resumption,
    /// Any other function or method of the engine's, by name.
    Call(String),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct WaitingThread {
    pub on: Wait,
    /// It runs the body of a module, which has therefore not returned.
    pub loads_module: bool,
    /// Innermost first.
    pub frames: Vec<Frame>,
}

impl Engine {
    /// Oldest first. It collects garbage, so a thread that nothing could resume is not among them.
    pub fn waiting_threads(&self) -> Vec<WaitingThread> {
        let mut children = FxHashMap::default();
        let store = self.store.borrow();
        for id in (0..store.len() as u64).map(InstanceId::from_payload) {
            let extras = store[id].extras.iter();
            for (name, pending) in extras.flat_map(|it| &it.child_waiters) {
                let wait = Wait::Child {
                    path: format!("{}.{name}", store.full_name(id)),
                    place_may_own: self.may_lack_children(id),
                };
                children.extend(pending.waiters().into_iter().map(|it| (it, wait.clone())));
            }
        }
        drop(store);
        let threads = self.vm.suspended_threads().into_iter();
        let describe = |(thread, call, frames): (_, String, _)| WaitingThread {
            on: children.remove(&thread).unwrap_or(match call.as_str() {
                "wait" => Wait::Time,
                "require" => Wait::Module,
                "yield" => Wait::Resumption,
                _ => Wait::Call(call),
            }),
            loads_module: self.is_loading_a_module(thread),
            frames,
        };
        threads.map(describe).collect()
    }
}
