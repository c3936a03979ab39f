//! The table that tests and hooks are given: TestEZ's write-once store, with the clock and the world.

use std::rc::Rc;

use conductor_engine::{Call, Engine, Flow, Native, Outcome, Phase, Raise, frames_of_wait};
use mlua::{Table, Value};

use crate::{driver::Driver, spec_world};

#[derive(Clone)]
pub struct Context {
    /// What specs see.
    pub table: Table,
    values: Table,
    assign: Native,
}

impl Context {
    pub fn outermost(driver: &Rc<Driver>) -> mlua::Result<Self> {
        let (engine, lua) = (&driver.engine, driver.engine.lua());
        let clock = lua.create_table_from([
            ("advance", engine.function("advance", advance)?),
            ("set", engine.function("set", set)?),
        ])?;
        // Below the store, so that a spec can still keep a `clock` or a `world` of its own there.
        let world = spec_world::table(driver)?;
        let built_in = lua.create_table_from([("clock", clock), ("world", world)])?;
        let values = lua.create_table()?;
        values.set_metatable(Some(lua.create_table_from([("__index", built_in)])?))?;
        Self::over(engine, values, engine.native("__newindex", assign))
    }

    /// Starts with all that this one holds, and adds nothing to it.
    pub fn inner(&self, engine: &Engine) -> mlua::Result<Self> {
        let values = engine.lua().create_table()?;
        (self.values).for_each(|key: Value, value: Value| values.raw_set(key, value))?;
        values.set_metatable(self.values.metatable())?;
        Self::over(engine, values, self.assign)
    }

    fn over(engine: &Engine, values: Table, assign: Native) -> mlua::Result<Self> {
        let metatable = engine.lua().create_table_from([("__index", &values)])?;
        metatable.set(
            "__newindex",
            engine.bind(assign, &Value::Table(values.clone()))?,
        )?;
        let table = engine.lua().create_table()?;
        table.set_metatable(Some(metatable))?;
        Ok(Self {
            table,
            values,
            assign,
        })
    }
}

fn assign(call: Call) -> Outcome {
    let (Value::Table(values), key) = (call.bound()?, call.value(2)?) else {
        return Ok(Flow::Return);
    };
    if !values.raw_get::<Value>(&key)?.is_nil() {
        return Err(call.raise(format_args!(
            "Cannot reassign {} in context",
            call.to_text(&key)
        )));
    }
    call.give(values.raw_set(key, call.value(3)?)?)
}

fn seconds(call: Call, function: &str) -> Result<f64, Raise> {
    let seconds = call
        .number(1)
        .ok()
        .filter(|it| it.is_finite() && *it >= 0.0);
    seconds.ok_or_else(|| {
        call.raise(format_args!(
            "clock.{function} takes a number of seconds, from 0 up"
        ))
    })
}

/// Returns after the frame in which a `task.wait` of this length would end, so that all which was
/// due by then has run.
pub fn advance(call: Call) -> Outcome {
    let frames = frames_of_wait(seconds(call, "advance")?);
    let parked = call.park()?;
    let wake = move |engine: &Engine| parked.wake(engine, &Ok(Vec::new()));
    call.engine.after(frames, Phase::EndOfFrame, wake);
    Ok(Flow::Yield)
}

fn set(call: Call) -> Outcome {
    call.engine.clock().set_unix_time(seconds(call, "set")?);
    Ok(Flow::Return)
}
