//! The globals that all scripts of one side share. They are frozen, so Luau can cache them.

mod output;
mod signal_types;
mod task;
mod time;

use conductor_api::{Member, MemberKind};
use conductor_datatypes::Environment;
use mlua::{Function, Table, Value};

use crate::{Call, Engine, Outcome, classes::user_settings, instance, require};

/// A function by its path, such as `task.wait`.
pub type Global = (&'static str, fn(Call) -> Outcome);

const FUNCTIONS: [&[Global]; 6] = [
    instance::CONSTRUCTORS,
    output::FUNCTIONS,
    require::FUNCTIONS,
    task::FUNCTIONS,
    time::FUNCTIONS,
    user_settings::FUNCTIONS,
];

/// The libraries of the pinned API that are not a datatype's.
const LIBRARIES: [&str; 4] = ["Instance", "debug", "task", "utf8"];

pub fn install(engine: &Engine) -> mlua::Result<()> {
    let (lua, globals) = (engine.lua(), engine.lua().globals());
    conductor_datatypes::install(lua, datatype_environment(engine))?;
    instance::define_type(engine)?;
    signal_types::install(engine)?;
    time::wrap_calendar(engine)?;
    for (path, function) in FUNCTIONS.into_iter().flatten() {
        let (table, name) = home_of(engine, path)?;
        table.set(name, engine.function(name, *function)?)?;
    }
    globals.set("ypcall", globals.get::<Function>("pcall")?)?;
    globals.set("_VERSION", "Luau")?;
    let unavailable = engine.function(
        "loadstring",
        |_| Err("loadstring() is not available".into()),
    );
    globals.set("loadstring", unavailable?)?;
    for path in api_functions() {
        let (table, name) = home_of(engine, &path)?;
        if !table.contains_key(name)? {
            let what = path.clone();
            let gap = move |call: Call| Err(call.engine.not_simulated(&what));
            table.set(name, engine.function(name, gap)?)?;
            engine.state::<Gaps>().0.borrow_mut().push(path);
        }
    }
    let workspace = engine.provide(engine.game(), "Workspace");
    for (names, id) in [
        (["game", "Game"], engine.game()),
        (["workspace", "Workspace"], workspace),
    ] {
        for name in names {
            globals.set(name, engine.instance_value(id))?;
        }
    }
    let seed = engine.chance.borrow_mut().i32(..) ^ engine.settings.luck.cast_signed();
    let math: Table = globals.get("math")?;
    math.get::<Function>("randomseed")?.call::<()>(seed)?;
    freeze(engine)
}

/// The global functions that raise "not simulated".
#[derive(Default)]
pub struct Gaps(pub std::cell::RefCell<Vec<String>>);

fn api_functions() -> impl Iterator<Item = String> {
    let api = conductor_api::api();
    let is_function = |(_, it): &(&String, &Member)| matches!(it.kind, MemberKind::Function(_));
    let in_libraries = LIBRARIES.into_iter().flat_map(move |library| {
        let functions = api.libraries[library].iter().filter(is_function);
        functions.map(move |(name, _)| format!("{library}.{name}"))
    });
    let globals = api.globals.iter().filter(is_function);
    globals.map(|(name, _)| name.clone()).chain(in_libraries)
}

fn home_of<'a>(engine: &Engine, path: &'a str) -> mlua::Result<(Table, &'a str)> {
    let globals = engine.lua().globals();
    let Some((library, name)) = path.split_once('.') else {
        return Ok((globals, path));
    };
    if !globals.contains_key(library)? {
        globals.set(library, engine.lua().create_table()?)?;
    }
    Ok((globals.get(library)?, name))
}

fn datatype_environment(engine: &Engine) -> Environment {
    let (clock, this) = (engine.clock.clone(), engine.this.clone());
    let seeds = std::cell::RefCell::new(engine.chance.borrow_mut().fork());
    let luck = u64::from(engine.settings.luck);
    Environment {
        unix_millis: Box::new(move || (clock.unix_time() * 1000.0).round() as i64),
        next_seed: Box::new(move || seeds.borrow_mut().u64(..) ^ luck),
        not_simulated: Box::new(move |gap| {
            if let Some(engine) = this.upgrade() {
                engine.not_simulated_at(&gap.member, &gap.location);
            }
        }),
    }
}

fn freeze(engine: &Engine) -> mlua::Result<()> {
    let (lua, globals) = (engine.lua(), engine.lua().globals());
    globals.set("_G", Value::Nil)?;
    globals.for_each(|_: Value, value: Value| {
        value.as_table().inspect(|it| it.set_readonly(true));
        Ok(())
    })?;
    globals.set("_G", lua.create_table()?)?;
    globals.set("shared", lua.create_table()?)?;
    globals.set_readonly(true);
    let string_metatable = lua.type_metatable::<mlua::LuaString>();
    string_metatable.inspect(|it| it.set_readonly(true));
    Ok(())
}
