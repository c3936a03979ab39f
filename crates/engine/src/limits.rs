//! Stopping a script that never yields or never stops allocating.

use std::{cell::Cell, time::Instant};

use crate::{Engine, Event, Frame, ScriptError};

/// About what an instance, a connection or a queued job takes outside Luau's heap.
const BYTES_PER_OBJECT: usize = 256;

#[derive(Default)]
pub(crate) struct Limits {
    /// When an interrupt first came in the present resumption point.
    busy_since: Cell<Option<Instant>>,
    /// The length of the strings that instances hold.
    text_bytes: Cell<usize>,
    stopped: Cell<bool>,
}

impl Limits {
    pub fn note_text(&self, added: usize, removed: usize) {
        (self.text_bytes).set((self.text_bytes.get() + added).saturating_sub(removed));
    }
}

impl Engine {
    /// Whether a limit was passed. Nothing runs after that.
    pub fn is_stopped(&self) -> bool {
        self.limits.stopped.get()
    }

    /// Each resumption point does this, as the limit is on time without yielding.
    pub fn restart_time_limit(&self) {
        self.limits.busy_since.set(None);
    }

    pub(crate) fn enforce_limits(&self) {
        let engine = self.this.clone();
        (self.vm).watch(Box::new(move |frames| {
            engine.upgrade().is_some_and(|it| it.must_stop(frames))
        }));
    }

    fn must_stop(&self, frames: &dyn Fn() -> Vec<Frame>) -> bool {
        if !self.is_stopped()
            && let Some(message) = self.passed_limit()
        {
            let frames = frames();
            self.report(Event::Stopped(ScriptError { message, frames }));
            self.limits.stopped.set(true);
        }
        self.is_stopped()
    }

    fn passed_limit(&self) -> Option<String> {
        let since = self.limits.busy_since.get().unwrap_or_else(Instant::now);
        self.limits.busy_since.set(Some(since));
        if since.elapsed() > self.settings.time_limit {
            let seconds = self.settings.time_limit.as_secs_f64();
            return Some(format!(
                "Script timeout: exhausted allowed execution time ({seconds} s without yielding)"
            ));
        }
        let objects = self.store.try_borrow().map_or(0, |store| store.len())
            + self.signals.connection_count()
            + self.scheduler.job_count();
        let outside = objects * BYTES_PER_OBJECT + self.limits.text_bytes.get();
        let limit = self.settings.memory_limit;
        (self.lua().used_memory() + outside > limit)
            .then(|| format!("not enough memory: the limit is {} MiB", limit >> 20))
    }
}
