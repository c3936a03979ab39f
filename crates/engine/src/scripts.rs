//! Turning a script instance into a function, and remembering which files that took.

use std::{
    borrow::Cow,
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
};

use conductor_project::{Code, FileId, NodeId};
use mlua::{Function, Table};

use crate::{Engine, Frame, InstanceId, ScriptError, Side, vm};

/// How often each line that holds a statement has run.
pub type LineHits = BTreeMap<usize, u64>;

#[derive(Default)]
struct Loaded {
    files: RefCell<BTreeSet<FileId>>,
    counting: RefCell<Vec<(FileId, Function)>>,
    /// Makes a script's own globals fall back on the shared ones.
    metatable: RefCell<Option<Table>>,
}

impl Engine {
    /// The node of the place whose file holds the script's code.
    fn code_origin(&self, id: InstanceId) -> Option<NodeId> {
        let origin = self.store.borrow()[id].origin;
        let origin = origin.filter(|_| self.kept_as(id, "Source").is_none())?;
        let file = self.place.game().tree[origin].luau_file();
        self.state::<Loaded>().files.borrow_mut().extend(file);
        Some(origin)
    }

    pub(crate) fn source_of(&self, id: InstanceId) -> Cow<'_, str> {
        match (self.code_origin(id), self.kept_as(id, "Source")) {
            (_, Some(source)) => String::from_utf8_lossy(source.bytes()).into_owned().into(),
            (origin, None) => (origin
                .and_then(|it| self.place.game().source(it))
                .unwrap_or(""))
            .into(),
        }
    }

    /// The script's body, with globals of its own. The error is for code that does not compile.
    pub fn load_script(&self, id: InstanceId) -> Result<Function, ScriptError> {
        let (game, origin) = (self.place.game(), self.code_origin(id));
        // A model or a place holds many scripts, so its path would not tell them apart.
        let in_own_file = origin.filter(|node| game.tree[*node].code != Code::Opaque);
        let name = in_own_file.map_or_else(|| self.full_name(id), |node| game.origin(node).file);
        let compiled;
        let code = match origin {
            Some(node) => self.place.bytecode(node),
            None => {
                compiled = vm::compile(&self.source_of(id), false, self.place.is_inspected);
                &compiled
            }
        };
        let failure = |cause: &str| {
            let line = cause
                .split_once(':')
                .and_then(|(line, _)| line.parse().ok());
            ScriptError {
                message: format!("{name}:{cause}"),
                frames: vec![Frame {
                    file: name.clone(),
                    line: line.unwrap_or(1),
                    function: None,
                }],
            }
        };
        let code = code.as_ref().map_err(|cause| failure(cause))?;
        // Roblox documents machine code for servers only, and each client would make its own.
        let load =
            |environment| (self.vm).load(&name, code, environment, self.side == Side::Server);
        let loaded = self.environment_for(id).and_then(load);
        let function = loaded.map_err(|error| failure(&format!("1: {error}")))?;
        let counted = origin.filter(|node| self.place.counts_lines_of(*node));
        if let Some(file) = counted.and_then(|node| game.tree[node].luau_file()) {
            (self.state::<Loaded>().counting.borrow_mut()).push((file, function.clone()));
        }
        Ok(function)
    }

    pub(crate) fn environment_for(&self, id: InstanceId) -> mlua::Result<Table> {
        let (lua, loaded) = (self.lua(), self.state::<Loaded>());
        let mut metatable = loaded.metatable.borrow_mut();
        if metatable.is_none() {
            let table = lua.create_table_from([("__index", lua.globals())])?;
            table.set("__metatable", "The metatable is locked")?;
            *metatable = Some(table);
        }
        let environment = lua.create_table_from([("script", self.instance_value(id))])?;
        environment.set_metatable(metatable.clone())?;
        Ok(environment)
    }

    /// The files whose code has been loaded or read. Nothing else in a script can affect a run.
    pub fn files_used(&self) -> BTreeSet<FileId> {
        self.state::<Loaded>().files.borrow().clone()
    }

    /// Adds this side's counts, if its place counts lines.
    pub fn add_line_hits(&self, totals: &mut BTreeMap<FileId, LineHits>) {
        for (file, function) in self.state::<Loaded>().counting.borrow().iter() {
            // One line may hold statements of two functions, and is as covered as its busier one.
            let mut lines = LineHits::new();
            function.coverage(|function| {
                for (line, hits) in function.hits.iter().enumerate() {
                    if let Ok(hits) = u64::try_from(*hits) {
                        let known = lines.entry(line).or_default();
                        *known = hits.max(*known);
                    }
                }
            });
            let total = totals.entry(*file).or_default();
            for (line, hits) in lines {
                *total.entry(line).or_default() += hits;
            }
        }
    }
}
