//! One world, and running a function in it to its end.

use std::{
    cell::RefCell,
    rc::Rc,
    sync::Arc,
    time::{Duration, Instant},
};

use conductor_engine::{
    Engine, FRAMES_PER_SECOND, Owner, Place, ScriptError, Settings, Side, World,
};
use mlua::Value;

pub struct Driver {
    pub engine: Rc<Engine>,
    world: World,
    time_limit: Duration,
}

impl Driver {
    pub fn new(place: &Arc<Place>, settings: Settings) -> mlua::Result<Self> {
        let mut world = World::new(settings);
        Ok(Self {
            engine: world.add_side(place, Side::Server)?,
            time_limit: settings.time_limit,
            world,
        })
    }

    /// Calls `function`, and moves the clock for as long as it waits.
    pub fn call(
        &self,
        owner: Owner,
        function: Value,
        arguments: Vec<Value>,
    ) -> Result<Vec<Value>, ScriptError> {
        let (engine, start) = (&self.engine, Instant::now());
        let ending = Rc::new(RefCell::new(None));
        let slot = ending.clone();
        let on_end = move |_: &Engine, ending| drop(slot.replace(Some(ending)));
        let mut thread = None;
        engine.resumption_point(|| {
            thread = Some(engine.as_owner(owner, || engine.supervise(function, arguments, on_end)));
        });
        let message = loop {
            match ending.take() {
                Some(ending) => return ending.map_err(|thrown| thrown.error),
                None if start.elapsed() > self.time_limit => {
                    let seconds = self.time_limit.as_secs_f64();
                    break format!("it is still waiting after {seconds} s of real time");
                }
                None if self.world.step(u64::MAX) => {}
                None => break "it waits forever: nothing is left that could resume it".to_owned(),
            }
        };
        let thread = thread.and_then(Result::ok);
        let frames = thread.iter().flat_map(|it| engine.frames_of(it)).collect();
        thread.inspect(|thread| engine.cancel(thread));
        Err(ScriptError { message, frames })
    }

    /// Lets up to this much virtual time pass, within the limit on real time.
    pub fn idle(&self, seconds: f64) {
        let start = Instant::now();
        let last =
            (self.engine.clock().frame()).saturating_add((seconds * FRAMES_PER_SECOND) as u64);
        while start.elapsed() < self.time_limit && self.world.step(last) {}
    }
}
