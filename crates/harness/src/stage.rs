//! Running a game's own Luau with the API that specs use, on a server that someone else drives.

use std::{cell::RefCell, rc::Rc, sync::Arc};

use conductor_engine::{
    Client, Ending, Engine, Place, ScriptError, Server, Settings, Side, World, frames_of_wait,
};
use mlua::{Function, Table, Value};

use crate::{context::Context, driver::Driver, plan::Session, spec_world};

pub struct Stage {
    driver: Rc<Driver>,
    server: Rc<Server>,
    session: Rc<Session>,
    context: Context,
}

impl Stage {
    pub fn new(world: &Rc<World>, place: &Arc<Place>, server: &Rc<Server>) -> mlua::Result<Self> {
        let side = (server.engine().clone(), Side::Server);
        let driver = Driver::on(world.clone(), place, side, Settings::default().time_limit);
        Ok(Self {
            session: Session::new(&driver.engine)?,
            context: Context::outermost(&driver)?,
            server: server.clone(),
            driver,
        })
    }

    /// What a test is given.
    pub fn context(&self) -> &Table {
        &self.context.table
    }

    /// What `world.join` would have returned for this client.
    pub fn guest(&self, client: &Rc<Client>) -> mlua::Result<Table> {
        spec_world::guest(&self.driver, &self.server, client)
    }

    /// Gives the function `expect`, and moves the clock until it ends or `seconds` have passed.
    pub fn call(
        &self,
        function: Function,
        arguments: Vec<Value>,
        seconds: f64,
    ) -> mlua::Result<Result<Vec<Value>, ScriptError>> {
        let (engine, ending) = (&self.driver.engine, Rc::new(RefCell::new(None)));
        let (slot, mut thread) = (ending.clone(), None);
        let on_end = move |_: &Engine, it: Ending| drop(slot.replace(Some(it)));
        self.session.equip(&function)?;
        engine.resumption_point(|| {
            thread = Some(engine.supervise(Value::Function(function), arguments, on_end));
        });
        let last = engine.clock().frame() + frames_of_wait(seconds);
        while ending.borrow().is_none() && self.driver.world.step(last) {}
        let failure = self.session.failures.take().into_iter().next();
        Ok(match (ending.take(), failure, thread.transpose()?) {
            (Some(Err(thrown)), ..) => Err(thrown.error),
            (_, Some(failure), _) => Err(failure),
            (Some(Ok(values)), ..) => Ok(values),
            (None, _, thread) => Err(ScriptError {
                message: format!("it does not end within {seconds} s"),
                frames: thread.map_or(Vec::new(), |it| engine.frames_of(&it)),
            }),
        })
    }
}
