//! Charging each thing that the engine reports to the test that caused it.

use std::collections::HashSet;

use conductor_engine::{Event, Owner, ScriptError};

use crate::{Problem, Status, TestResult};

/// More would only repeat the first, as from a handler that fails on every frame.
const PROBLEMS_KEPT: usize = 5;
const LINES_KEPT: usize = 1_000;

/// An entry's owner is its position, from 1.
#[derive(Default)]
pub struct Ledger {
    entries: Vec<Entry>,
    /// Why the module that was last required did not load. It matters only if a test then fails.
    module_failure: Option<ScriptError>,
    /// The messages of what was not simulated, which a module that failed for it raises again.
    gaps: HashSet<String>,
}

struct Entry {
    result: TestResult,
    /// If not, it is the loading of a file or a hook, and is shown only when it goes wrong.
    is_test: bool,
}

impl Ledger {
    pub fn open(&mut self, result: TestResult, is_test: bool) -> Owner {
        self.entries.push(Entry { result, is_test });
        Owner(self.entries.len() as u32)
    }

    pub fn result(&mut self, owner: Owner) -> &mut TestResult {
        &mut self.entries[owner.0 as usize - 1].result
    }

    /// `current` is what runs now. It also answers for the threads of modules and hooks.
    pub fn record(&mut self, current: Owner, events: Vec<(Owner, Event)>) {
        for (owner, event) in events {
            let entry = (owner.0 as usize)
                .checked_sub(1)
                .and_then(|at| self.entries.get(at));
            let owner = if entry.is_some_and(|it| it.is_test) {
                owner
            } else {
                current
            };
            match event {
                Event::Print(text) => self.print(owner, text),
                Event::Warning(text) => self.print(owner, format!("warning: {text}")),
                Event::ModuleFailed(error) => self.module_failure = Some(error),
                Event::Uncaught(error) => self.fail(owner, error),
                Event::Stopped(error) => self.charge(owner, Status::Failed, error.into()),
                Event::NotSimulated(error) => {
                    self.gaps.insert(error.message.clone());
                    self.fail(owner, error);
                }
            }
        }
    }

    /// Roblox's message for a module that failed gives way to the module's own error.
    pub fn fail(&mut self, owner: Owner, mut error: ScriptError) {
        if let Some(cause) = self.module_failure.clone().filter(|_| is_echo(&error)) {
            let frames = [cause.frames, error.frames].concat();
            error = ScriptError { frames, ..cause };
        }
        let is_gap = self.gaps.contains(&error.message);
        let status = if is_gap {
            Status::NotSimulated
        } else {
            Status::Failed
        };
        self.charge(owner, status, error.into());
    }

    /// The first problem decides the status, as the others may follow from it.
    pub fn charge(&mut self, owner: Owner, status: Status, problem: Problem) {
        let result = self.result(owner);
        if result.problems.is_empty() {
            result.status = status;
        }
        let is_new = !result
            .problems
            .iter()
            .any(|it| it.message == problem.message);
        if is_new && result.problems.len() < PROBLEMS_KEPT {
            result.problems.push(problem);
        }
    }

    fn print(&mut self, owner: Owner, text: String) {
        let output = &mut self.result(owner).output;
        match output.len() {
            ..LINES_KEPT => output.push(text),
            LINES_KEPT => output.push("(further output is left out)".to_owned()),
            _ => {}
        }
    }

    pub fn into_results(self) -> Vec<TestResult> {
        let shown = (self.entries.into_iter())
            .filter(|it| it.is_test || it.result.status != Status::Passed);
        shown.map(|entry| entry.result).collect()
    }
}

/// A loader that catches the error and raises it again may add a traceback.
fn is_echo(error: &ScriptError) -> bool {
    let mut lines = error.message.lines();
    lines.any(|it| it.ends_with(conductor_engine::LOAD_ERROR))
}
