//! Shutting a server down, and `BindToClose`.

use std::cell::{Cell, RefCell};

use mlua::{Function, Value};

use crate::{Ending, Engine, Event, Phase, frames_of_wait};

/// The seconds that all bound functions share.
const GRACE: f64 = 30.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Closing {
    /// The name of an item of `Enum.CloseReason`.
    pub reason: &'static str,
    /// Whether `PlayerRemoving` fires before the bound functions start. Roblox promises no order.
    pub players_leave_first: bool,
}

impl Default for Closing {
    fn default() -> Self {
        Self {
            reason: "DeveloperShutdown",
            players_leave_first: true,
        }
    }
}

#[derive(Default)]
struct Shutdown {
    bound: RefCell<Vec<Function>>,
    when_empty: Cell<bool>,
    has_begun: Cell<bool>,
    unfinished: Cell<usize>,
    is_over: Cell<bool>,
}

impl Engine {
    pub(crate) fn bind_to_close(&self, function: Function) {
        self.state::<Shutdown>().bound.borrow_mut().push(function);
    }

    pub(crate) fn bound_to_close(&self) -> Vec<Function> {
        self.state::<Shutdown>().bound.borrow().clone()
    }

    pub(crate) fn is_closing(&self) -> bool {
        self.state::<Shutdown>().has_begun.get()
    }

    pub(super) fn is_closed(&self) -> bool {
        self.state::<Shutdown>().is_over.get()
    }

    pub(super) fn close_when_empty(&self) {
        self.state::<Shutdown>().when_empty.set(true);
    }

    pub(super) fn note_empty(&self) {
        let closing = Closing {
            reason: "ServerEmpty",
            ..Closing::default()
        };
        if self.state::<Shutdown>().when_empty.get() {
            self.soon(move |engine| engine.close(closing));
        }
    }

    pub(super) fn close(&self, closing: Closing) {
        if self.state::<Shutdown>().has_begun.replace(true) {
            return;
        }
        // Each half gets a frame, so that the first one's deferred handlers run before the second.
        if closing.players_leave_first {
            self.remove_all_players();
            self.soon(move |engine| engine.run_bound(closing.reason));
        } else {
            self.soon(Engine::remove_all_players);
            self.run_bound(closing.reason);
        }
    }

    fn run_bound(&self, reason: &str) {
        let shutdown = self.state::<Shutdown>();
        let bound = shutdown.bound.take();
        shutdown.unfinished.set(bound.len() + 1);
        for function in bound {
            let on_end = |engine: &Engine, ending: Ending| {
                if let Err(thrown) = ending {
                    engine.report(Event::Uncaught(thrown.error));
                }
                engine.finish_one();
            };
            let arguments = vec![self.enum_value("CloseReason", reason)];
            if (self.supervise(Value::Function(function), arguments, on_end)).is_err() {
                self.finish_one();
            }
        }
        self.finish_one();
        self.after(frames_of_wait(GRACE), Phase::EndOfFrame, |engine| {
            let late = engine.state::<Shutdown>().unfinished.get();
            engine.report(Event::Warning(format!(
                "The server closed after {GRACE} seconds, with {late} of its BindToClose \
                 functions unfinished"
            )));
            engine.end();
        });
    }

    fn finish_one(&self) {
        let shutdown = self.state::<Shutdown>();
        if shutdown.unfinished.replace(shutdown.unfinished.get() - 1) == 1 {
            self.after(1, Phase::EndOfFrame, Engine::end);
        }
    }

    fn end(&self) {
        self.state::<Shutdown>().is_over.set(true);
        self.limits.stop();
    }
}
