//! Starting threads, parking them, and learning how they end.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use mlua::{Function, Thread, Value};
use rustc_hash::FxHashMap;

use crate::{
    Call, Engine, Event, Flow, Frame, Outcome, Owner, Raise, ScriptError, startup::Run, vm::Resumed,
};

/// An error, as it was raised and as it reads.
pub struct Thrown {
    pub value: Value,
    pub error: ScriptError,
}

/// What a function returned or threw.
pub type Ending = Result<Vec<Value>, Thrown>;

/// What a waiting call returns or raises.
pub type Reply = Result<Vec<Value>, Raise>;

type OnEnd = Box<dyn FnOnce(&Engine, Ending)>;

#[derive(Default)]
pub(crate) struct Supervision {
    /// The supervisor, and the error handler that it is given.
    functions: RefCell<Option<(Function, Function)>>,
    running: RefCell<FxHashMap<u64, OnEnd>>,
    started: Cell<u64>,
    /// Read by the error handler, while the stack that failed is still there.
    last_frames: RefCell<Vec<Frame>>,
}

/// A thread that has yielded to the engine.
pub struct Parked {
    thread: Thread,
    owner: Owner,
}

impl Parked {
    pub(crate) fn thread(&self) -> &Thread {
        &self.thread
    }

    /// Does nothing to a thread that was cancelled meanwhile.
    pub fn wake(&self, engine: &Engine, reply: &Reply) {
        let error = match reply {
            Ok(values) => {
                return engine.as_owner(self.owner, || engine.resume(&self.thread, values));
            }
            Err(Raise::Value(value)) => value.clone(),
            Err(Raise::Text(text)) => engine.text_value(text),
        };
        engine.as_owner(self.owner, || engine.resume_with(&self.thread, Err(&error)));
    }
}

/// A reply that may not be there yet. Any number of calls can wait for it.
#[derive(Clone, Default)]
pub struct Pending(Rc<RefCell<(Option<Reply>, Vec<Parked>)>>);

impl Pending {
    pub fn is_settled(&self) -> bool {
        self.0.borrow().0.is_some()
    }

    /// The first value of its reply, if it has one and that is no error.
    pub(crate) fn value(&self) -> Option<Value> {
        self.0.borrow().0.as_ref()?.as_ref().ok()?.first().cloned()
    }

    /// The addresses of the threads that wait for it.
    pub(crate) fn waiters(&self) -> Vec<*const std::ffi::c_void> {
        let parked = &self.0.borrow().1;
        parked.iter().map(|it| it.thread.to_pointer()).collect()
    }

    /// Only the first reply counts.
    pub fn settle(&self, engine: &Engine, reply: Reply) {
        if !self.is_settled() {
            let (_, waiting) = self.0.replace((Some(reply.clone()), Vec::new()));
            waiting.iter().for_each(|it| it.wake(engine, &reply));
        }
    }
}

impl Call<'_> {
    /// The calling thread, for a call that then ends with [`Flow::Yield`].
    pub fn park(self) -> Result<Parked, Raise> {
        if !self.stack.can_yield() {
            return Err("attempt to yield across metamethod/C-call boundary".into());
        }
        Ok(Parked {
            thread: self.engine.vm.current_thread()?,
            owner: self.engine.owner(),
        })
    }

    /// Ends the call with the reply, and yields only if it must wait for that.
    pub fn wait_for(self, pending: &Pending) -> Outcome {
        let reply = pending.0.borrow().0.clone();
        if let Some(reply) = reply {
            return self.give(reply?);
        }
        let parked = self.park()?;
        pending.0.borrow_mut().1.push(parked);
        Ok(Flow::Yield)
    }

    /// Calls a function that may yield, and ends this call with what `then` makes of its ending.
    pub fn delegate(
        self,
        function: Value,
        arguments: Vec<Value>,
        then: impl FnOnce(&Engine, Ending) -> Reply + 'static,
    ) -> Outcome {
        let pending = Pending::default();
        let settled = pending.clone();
        let on_end = move |engine: &Engine, ending| settled.settle(engine, then(engine, ending));
        self.engine.supervise(function, arguments, on_end)?;
        self.wait_for(&pending)
    }
}

impl Engine {
    /// Runs a thread until it yields or ends. An error in it is reported, and goes no further.
    pub(crate) fn resume(&self, thread: &Thread, values: &[Value]) {
        self.resume_with(thread, Ok(values));
    }

    fn resume_with(&self, thread: &Thread, with: Result<&[Value], &Value>) {
        if !self.is_stopped()
            && !self.has_lost_its_script(thread)
            && let Resumed::Failed(error) = self.vm.resume(thread, with)
        {
            let (message, mut frames) = (self.error_text(&error), self.vm.frames_of(thread));
            if frames.is_empty() {
                frames = self.vm.frames();
            }
            self.report(Event::Uncaught(ScriptError { message, frames }));
        }
    }

    pub(crate) fn spawn(&self, function: Function, arguments: &[Value]) {
        self.spawn_in(Run::default(), function, arguments);
    }

    pub(crate) fn spawn_in(&self, run: Run, function: Function, arguments: &[Value]) {
        let started = self.vm.with_thread(function, |thread| {
            self.put_in(run, thread);
            self.resume(thread, arguments);
        });
        if let Err(error) = started {
            self.report(Event::Uncaught(self.error_here(error.to_string())));
        }
    }

    /// Calls `function` on a new thread, now. `on_end` hears how it ends, whoever resumes it last.
    pub fn supervise(
        &self,
        function: Value,
        arguments: Vec<Value>,
        on_end: impl FnOnce(&Engine, Ending) + 'static,
    ) -> mlua::Result<Thread> {
        let (thread, all) = self.prepare_supervised(function, arguments, on_end)?;
        self.resume(&thread, &all);
        Ok(thread)
    }

    /// As [`Engine::supervise`], but leaves the thread to be resumed with the values.
    pub(crate) fn prepare_supervised(
        &self,
        function: Value,
        arguments: Vec<Value>,
        on_end: impl FnOnce(&Engine, Ending) + 'static,
    ) -> mlua::Result<(Thread, Vec<Value>)> {
        let supervision = &self.supervision;
        let known = supervision.functions.borrow().clone();
        let (supervisor, handler) = known.map_or_else(|| self.make_supervisor(), Ok)?;
        let token = supervision.started.replace(supervision.started.get() + 1);
        (supervision.running.borrow_mut()).insert(token, Box::new(on_end));
        let mut all = vec![
            Value::Number(token as f64),
            Value::Function(handler),
            function,
        ];
        all.extend(arguments);
        Ok((self.lua().create_thread(supervisor)?, all))
    }

    fn make_supervisor(&self) -> mlua::Result<(Function, Function)> {
        let handler = self.function("", |call| {
            (call.engine.supervision.last_frames).replace(call.engine.vm.frames());
            call.give(call.value(1)?)
        })?;
        let functions = (self.vm.supervisor(self.native("", conclude))?, handler);
        self.supervision.functions.replace(Some(functions.clone()));
        Ok(functions)
    }

    /// Where a suspended thread waits.
    pub fn frames_of(&self, thread: &Thread) -> Vec<Frame> {
        self.vm.frames_of(thread)
    }

    /// As `task.cancel`, for a thread that is not running.
    pub fn cancel(&self, thread: &Thread) {
        self.vm.close_thread(thread);
    }
}

fn conclude(call: Call) -> Outcome {
    let engine = call.engine;
    let token = call.number(1)? as u64;
    let on_end = engine.supervision.running.borrow_mut().remove(&token);
    let mut values = call.values_from(3)?;
    let ending = match values.pop() {
        Some(Value::Boolean(true)) => Ok(values),
        _ => {
            let value = values.pop().unwrap_or(Value::Nil);
            let frames = engine.supervision.last_frames.take();
            let message = engine.error_text(&value);
            let error = ScriptError { message, frames };
            Err(Thrown { value, error })
        }
    };
    if let Some(on_end) = on_end {
        on_end(engine, ending);
    }
    Ok(Flow::Return)
}
