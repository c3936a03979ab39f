//! The script with which a project starts TestEZ often prepares the library first. It is run with a
//! stand-in for TestEZ, whose `run` starts the one spec file.

use std::{cell::Cell, rc::Rc};

use conductor_engine::{Call, Event, Flow, Raise};
use conductor_project::{Game, NodeId};
use mlua::{Function, Table, Value};

use crate::driver::Driver;

pub fn find(game: &Game) -> Option<NodeId> {
    let mut own = game.scripts().filter(|(node, _, file)| {
        !file.in_package
            && !game.tree[*node].is_module()
            && file.text_or_empty().contains("TestBootstrap")
    });
    // Of several, none is known to be the one for a given spec.
    own.next().filter(|_| own.next().is_none()).map(|it| it.0)
}

/// Whether the script came to its call of TestEZ without a fault. If not, the world is of no use.
pub fn start(driver: &Rc<Driver>, script: NodeId) -> bool {
    let (engine, has_started) = (&driver.engine, Rc::new(Cell::new(false)));
    if let Ok(body) = engine.load_script(engine.instance_of(script))
        && replace_testez(driver, &body, has_started.clone()).is_ok()
    {
        engine.resumption_point(|| {
            drop(engine.supervise(Value::Function(body), Vec::new(), |_, _| {}))
        });
    }
    has_started.get()
}

fn replace_testez(
    driver: &Rc<Driver>,
    script: &Function,
    has_started: Rc<Cell<bool>>,
) -> mlua::Result<()> {
    let Some(environment) = script.environment() else {
        return Ok(());
    };
    let (stand_in, real) = (
        stand_in(driver, has_started)?,
        environment.get::<Value>("require")?,
    );
    let require = driver
        .engine
        .function("require", move |call| match names_testez(call) {
            true => call.give(stand_in.clone()),
            false => call.delegate(real.clone(), call.values_from(1)?, |_, ending| {
                ending.map_err(|thrown| Raise::Value(thrown.value))
            }),
        })?;
    environment.set_safeenv(false);
    environment.set("require", require)
}

fn names_testez(call: Call) -> bool {
    let target = call.value(1).map(|target| call.to_text(&target));
    target.is_ok_and(|target| target.to_lowercase().ends_with("testez"))
}

fn stand_in(driver: &Rc<Driver>, has_started: Rc<Cell<bool>>) -> mlua::Result<Table> {
    let (lua, weak) = (driver.engine.lua(), Rc::downgrade(driver));
    let run = driver.engine.function("run", move |call| {
        let is_harmless =
            |(_, event): &(_, Event)| matches!(event, Event::Print(_) | Event::Warning(_));
        if !has_started.get() && call.engine.take_events().iter().all(is_harmless) {
            has_started.set(true);
            weak.upgrade().inspect(Driver::host);
        }
        // It never returns, as there are no results of TestEZ's for the script to read.
        Ok(Flow::Yield)
    })?;
    lua.create_table_from([
        ("TestBootstrap", lua.create_table_from([("run", run)])?),
        ("Reporters", lua.create_table()?),
    ])
}
