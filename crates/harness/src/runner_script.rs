//! The script with which a project starts TestEZ often prepares the library first. It is run up to
//! that call, with a stand-in for TestEZ.

use std::{cell::Cell, rc::Rc};

use conductor_engine::{Call, Engine, Event, Flow, Raise};
use conductor_project::{Game, NodeId};
use mlua::{Table, Value};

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
pub fn prepare(driver: &Driver, script: NodeId) -> mlua::Result<bool> {
    let engine = &driver.engine;
    let Ok(body) = engine.load_script(engine.instance_of(script)) else {
        return Ok(false);
    };
    let has_called = Rc::new(Cell::new(false));
    if let Some(environment) = body.environment() {
        let (stand_in, real) = (
            stand_in(engine, has_called.clone())?,
            environment.get::<Value>("require")?,
        );
        let require = engine.function("require", move |call| match names_testez(call) {
            true => call.give(stand_in.clone()),
            false => call.delegate(real.clone(), call.values_from(1)?, |_, ending| {
                ending.map_err(|thrown| Raise::Value(thrown.value))
            }),
        })?;
        environment.set("require", require)?;
        environment.set_safeenv(false);
    }
    // What it does after the call, with no results to read, is of no interest.
    engine
        .resumption_point(|| drop(engine.supervise(Value::Function(body), Vec::new(), |_, _| {})));
    let is_harmless =
        |(_, event): &(_, Event)| matches!(event, Event::Print(_) | Event::Warning(_));
    Ok(has_called.get() && engine.take_events().iter().all(is_harmless))
}

fn names_testez(call: Call) -> bool {
    let target = call.value(1).map(|target| call.to_text(&target));
    target.is_ok_and(|target| target.to_lowercase().ends_with("testez"))
}

fn stand_in(engine: &Engine, has_called: Rc<Cell<bool>>) -> mlua::Result<Table> {
    let lua = engine.lua();
    let run = engine.function("run", move |_| {
        has_called.set(true);
        Ok(Flow::Yield)
    })?;
    lua.create_table_from([
        ("TestBootstrap", lua.create_table_from([("run", run)])?),
        ("Reporters", lua.create_table()?),
    ])
}
