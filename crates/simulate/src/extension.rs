//! A game's `Name.simulate.luau` modules, which add actions, invariants and scenarios.

use std::{fmt, rc::Rc, sync::Arc};

use conductor_engine::{Engine, Frame, Place, ScriptError, Settings, World};
use conductor_harness::Stage;
use conductor_project::NodeId;
use mlua::{Function, Table, Value};

/// In seconds.
const LONGEST_LOAD: f64 = 60.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Action,
    Invariant,
    Scenario,
    /// The wish that writes fail between sessions, and are not only slow.
    Flakiness,
}

/// Each kind, with its field in the module's table.
const FIELDS: [(Kind, &str); 4] = [
    (Kind::Action, "actions"),
    (Kind::Invariant, "invariants"),
    (Kind::Scenario, "scenarios"),
    (Kind::Flakiness, "flakySessions"),
];

#[derive(Debug, Clone, PartialEq)]
pub struct Entry {
    pub kind: Kind,
    pub name: String,
    pub file: String,
    module: NodeId,
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = FIELDS[self.kind as usize].1.trim_end_matches('s');
        write!(f, "the {kind} \"{}\"", self.name)
    }
}

/// Either what a game wrote, or what is wrong with it.
type Read<T> = mlua::Result<Result<T, ScriptError>>;

/// Loads the modules on a server that has had `boot` seconds.
pub fn discover(place: &Arc<Place>, boot: f64) -> Read<Vec<Entry>> {
    let game = place.game();
    let is_extension = |node: NodeId| game.tree[node].name.ends_with(".simulate");
    let own = game
        .scripts()
        .filter(|(node, _, file)| is_extension(*node) && !file.in_package);
    let modules: Vec<_> = own
        .map(|(node, _, file)| (node, file.path.clone()))
        .collect();
    let mut entries = Vec::new();
    for (module, file) in modules {
        let world = Rc::new(World::new(Settings::default()));
        let server = world.start_server(place)?;
        world.run_for(boot);
        let stage = Stage::new(&world, place, &server)?;
        let listed = load(&stage, server.engine(), module, &file)?;
        match listed.and_then(|table| list(&table).map_err(|why| fault_in(&file, why))) {
            Ok(names) => entries.extend(names.into_iter().map(|(kind, name)| Entry {
                file: file.clone(),
                kind,
                name,
                module,
            })),
            Err(error) => return Ok(Err(error)),
        }
    }
    Ok(Ok(entries))
}

pub fn function(stage: &Stage, engine: &Engine, entry: &Entry) -> Read<Function> {
    match load(stage, engine, entry.module, &entry.file)? {
        Ok(table) => {
            let functions: Table = table.get(FIELDS[entry.kind as usize].1)?;
            Ok(Ok(functions.get(&*entry.name)?))
        }
        Err(error) => Ok(Err(error)),
    }
}

fn load(stage: &Stage, engine: &Engine, module: NodeId, file: &str) -> Read<Table> {
    let require = engine.lua().globals().get("require")?;
    let module = engine.instance_value(engine.instance_of(module));
    Ok(match stage.call(require, vec![module], LONGEST_LOAD)? {
        Ok(values) => (values.first().and_then(Value::as_table).cloned())
            .ok_or_else(|| fault_in(file, "it must return a table".to_owned())),
        // `require` itself says only that the module failed.
        Err(error) => Err((engine.take_events().into_iter().rev())
            .find_map(|(_, event)| match event {
                conductor_engine::Event::ModuleFailed(cause) => Some(cause),
                _ => None,
            })
            .unwrap_or_else(|| fault_in(file, error.message))),
    })
}

fn list(table: &Table) -> Result<Vec<(Kind, String)>, String> {
    let mut names = Vec::new();
    for (field, functions) in table.pairs::<Value, Value>().flatten() {
        let field = field.to_string().unwrap_or_default();
        let known = FIELDS.iter().find(|it| it.1 == field);
        let (kind, _) = known.ok_or_else(|| {
            format!("its table has `{field}`, and may have only actions, invariants, scenarios and flakySessions")
        })?;
        if *kind == Kind::Flakiness {
            let is_on = functions
                .as_boolean()
                .ok_or("`flakySessions` must be true or false")?;
            names.extend(is_on.then_some((*kind, field)));
            continue;
        }
        let misshapen = || format!("`{field}` must be a table of functions, by name");
        for pair in functions.as_table().ok_or_else(misshapen)?.pairs() {
            match pair {
                Ok((Value::String(name), Value::Function(_))) => {
                    names.push((*kind, name.to_string_lossy()));
                }
                _ => return Err(misshapen()),
            }
        }
    }
    names.sort();
    Ok(names)
}

pub fn fault_in(file: &str, message: String) -> ScriptError {
    let frames = vec![Frame {
        file: file.to_owned(),
        line: 1,
        function: None,
    }];
    ScriptError { message, frames }
}
