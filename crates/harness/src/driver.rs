//! One world, and a task that calls functions in it, one after another.
//!
//! The task is a future so that it can also be driven from inside a script. A project's own runner
//! may resume tests with a scheduler of its own, which works only while it is on the stack.

use std::{
    any::Any,
    cell::{Cell, RefCell},
    future::poll_fn,
    pin::Pin,
    rc::Rc,
    sync::Arc,
    task::{Context, Poll, Waker},
    time::{Duration, Instant},
};

use conductor_engine::{
    Ending, Engine, Event, Owner, Place, ScriptError, Settings, Side, World, frames_of_wait,
};
use mlua::{Function, Thread, Value};

pub type Returned = Result<Vec<Value>, ScriptError>;

pub struct Driver {
    pub engine: Rc<Engine>,
    pub world: Rc<World>,
    pub place: Arc<Place>,
    pub side: Side,
    /// The other sides that the spec has added, each with its label.
    pub guests: RefCell<Vec<(String, Rc<Engine>)>>,
    /// How many players it has added.
    pub joins: Cell<u32>,
    /// What its handles stand for. Its VM must not own them, as they hold that VM.
    pub subjects: RefCell<Vec<Rc<dyn Any>>>,
    time_limit: Duration,
    task: RefCell<Option<Pin<Box<dyn Future<Output = ()>>>>>,
    /// The one call passes through these three, in this order.
    requested: Cell<Option<(Owner, Function, Vec<Value>)>>,
    waiting: RefCell<Option<(Thread, Instant)>>,
    returned: RefCell<Option<Returned>>,
    /// Each call starts as the last one ends, as in TestEZ, and not after what that one deferred.
    is_hosted: Cell<bool>,
}

impl Driver {
    pub fn new(place: &Arc<Place>, side: Side, settings: Settings) -> mlua::Result<Rc<Self>> {
        let world = Rc::new(World::new(settings));
        let engine = world.add_side(place, side)?;
        Ok(Self::on(world, place, (engine, side), settings.time_limit))
    }

    /// For a side that is already in its world.
    pub fn on(
        world: Rc<World>,
        place: &Arc<Place>,
        (engine, side): (Rc<Engine>, Side),
        time_limit: Duration,
    ) -> Rc<Self> {
        Rc::new(Self {
            engine,
            time_limit,
            task: RefCell::default(),
            requested: Cell::default(),
            waiting: RefCell::default(),
            returned: RefCell::default(),
            is_hosted: Cell::default(),
            guests: RefCell::default(),
            joins: Cell::default(),
            subjects: RefCell::default(),
            place: place.clone(),
            side,
            world,
        })
    }

    /// The spec's own side, and then the others.
    pub fn engines(&self) -> Vec<Rc<Engine>> {
        let guests = self.guests.borrow();
        let guests = guests.iter().map(|(_, engine)| engine);
        [&self.engine].into_iter().chain(guests).cloned().collect()
    }

    /// What all sides have reported since the last call.
    pub fn take_events(&self) -> Vec<(Owner, Event)> {
        let mut events = self.engine.take_events();
        for (label, engine) in self.guests.borrow().iter() {
            for (owner, mut event) in engine.take_events() {
                if let Event::Print(text) | Event::Warning(text) = &mut event {
                    text.insert_str(0, &format!("[{label}] "));
                }
                events.push((owner, event));
            }
        }
        events
    }

    /// For the task: calls `function`, while the clock moves for as long as that waits.
    pub async fn call(&self, owner: Owner, function: Function, arguments: Vec<Value>) -> Returned {
        self.requested.set(Some((owner, function, arguments)));
        poll_fn(|_| self.returned.take().map_or(Poll::Pending, Poll::Ready)).await
    }

    /// Runs the task to its end, unless `prepare`, which may call [`Driver::host`], says no.
    pub fn run<T: 'static>(
        self: &Rc<Self>,
        task: impl Future<Output = T> + 'static,
        prepare: impl FnOnce() -> bool,
    ) -> Option<T> {
        let output = Rc::new(Cell::new(None));
        let slot = output.clone();
        self.task
            .replace(Some(Box::pin(async move { slot.set(Some(task.await)) })));
        if !prepare() {
            self.task.take();
        }
        while self.task.borrow().is_some() {
            let since = self.waiting.borrow().as_ref().map(|waiting| waiting.1);
            match since {
                None => self.engine.resumption_point(|| self.advance()),
                Some(since) if since.elapsed() > self.time_limit => self.give_up(format!(
                    "it is still waiting after {} s of real time",
                    self.time_limit.as_secs_f64()
                )),
                Some(_) if self.world.step(u64::MAX) => {}
                Some(_) => self
                    .give_up("it waits forever: nothing is left that could resume it".to_owned()),
            }
        }
        output.take()
    }

    /// Starts the task from inside the script that is running.
    pub fn host(self: &Rc<Self>) {
        self.is_hosted.set(true);
        self.advance();
    }

    fn advance(self: &Rc<Self>) {
        // If it is borrowed, a call has ended at once, and the loop below goes on from there.
        let Ok(mut task) = self.task.try_borrow_mut() else {
            return;
        };
        while let Some(future) = task.as_mut() {
            if future
                .as_mut()
                .poll(&mut Context::from_waker(Waker::noop()))
                .is_ready()
            {
                *task = None;
            }
            let Some((owner, function, arguments)) = self.requested.take() else {
                break;
            };
            self.engine
                .as_owner(owner, || self.start(function, arguments));
            if !self.is_hosted.get() {
                break;
            }
        }
    }

    fn start(self: &Rc<Self>, function: Function, arguments: Vec<Value>) {
        let (this, start) = (Rc::downgrade(self), Instant::now());
        let on_end = move |_: &Engine, ending: Ending| {
            let Some(this) = this.upgrade() else { return };
            this.waiting.take();
            this.returned
                .replace(Some(ending.map_err(|thrown| thrown.error)));
            if this.is_hosted.get() {
                this.advance();
            }
        };
        self.engine.restart_time_limit();
        match self
            .engine
            .supervise(Value::Function(function), arguments, on_end)
        {
            Ok(_) if self.returned.borrow().is_some() => {}
            Ok(thread) => drop(self.waiting.replace(Some((thread, start)))),
            Err(error) => self.give_up(error.to_string()),
        }
    }

    fn give_up(&self, message: String) {
        let mut frames = Vec::new();
        if let Some((thread, _)) = self.waiting.take() {
            frames = self.engine.frames_of(&thread);
            self.engine.cancel(&thread);
        }
        self.returned
            .replace(Some(Err(ScriptError { message, frames })));
    }

    /// Lets up to this much virtual time pass, within the limit on real time. Not for the task.
    pub fn idle(&self, seconds: f64) {
        self.idle_until(seconds, || false);
    }

    pub fn idle_until(&self, seconds: f64, is_done: impl Fn() -> bool) {
        let start = Instant::now();
        let last = (self.engine.clock().frame()).saturating_add(frames_of_wait(seconds));
        while !is_done() && start.elapsed() < self.time_limit && self.world.step(last) {}
    }
}
