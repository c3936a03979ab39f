//! Copying values, and the functions among them, from one side's VM to another's.
//!
//! Roblox has nothing like it. It is for tests, which run their own code on several sides.

use std::ffi::c_void;

use mlua::{Function, Table, Value};
use rustc_hash::FxHashMap;

use crate::{Engine, InstanceId, Raise};

const DEPTH_LIMIT: usize = 200;

/// One copying. What is shared or cyclic among the values stays so.
pub struct Carry<'a> {
    from: &'a Engine,
    to: &'a Engine,
    /// The two are a server and one of its clients. Otherwise instances are matched by name.
    are_connected: bool,
    /// What each module returned, by its address. Without these, only data is copied.
    modules: Option<FxHashMap<*const c_void, InstanceId>>,
    copies: FxHashMap<*const c_void, Value>,
    /// By file.
    environments: FxHashMap<String, Table>,
    unloaded: Option<InstanceId>,
}

pub enum Carried {
    Whole(Vec<Value>),
    /// The receiver must require this module of its own first, and then try again.
    Needs(Value),
}

impl<'a> Carry<'a> {
    /// Functions and metatables are left behind.
    pub fn data(from: &'a Engine, to: &'a Engine, are_connected: bool) -> Self {
        Self {
            modules: None,
            copies: FxHashMap::default(),
            environments: FxHashMap::default(),
            unloaded: None,
            are_connected,
            from,
            to,
        }
    }

    /// A function comes with copies of its upvalues, and a module's result becomes the receiver's
    /// result of that module.
    pub fn with_code(self) -> Self {
        let results = self.from.module_results().into_iter();
        let objects = results.filter(|(_, it)| it.is_table() || it.is_function());
        let modules = Some(objects.map(|(id, it)| (it.to_pointer(), id)).collect());
        Self { modules, ..self }
    }

    pub fn all(mut self, values: &[Value]) -> Result<Carried, Raise> {
        let copies = values.iter().map(|it| self.value(it, 0));
        let copies = copies.collect::<Result<_, _>>()?;
        Ok(match self.unloaded {
            Some(module) => Carried::Needs(self.to.instance_value(module)),
            None => Carried::Whole(copies),
        })
    }

    fn value(&mut self, value: &Value, depth: usize) -> Result<Value, Raise> {
        if let Some(id) = self.from.instance_in(value) {
            return Ok((self.instance(id)).map_or(Value::Nil, |it| self.to.instance_value(it)));
        }
        if !(value.is_table() || value.is_function()) {
            let parcel = self.from.pack(std::slice::from_ref(value))?;
            return Ok(self.to.unpack(&parcel).pop().unwrap_or(Value::Nil));
        }
        let address = value.to_pointer();
        if let Some(copy) = self.copies.get(&address) {
            return Ok(copy.clone());
        }
        if let Some(module) = self.modules.as_ref().and_then(|it| it.get(&address)) {
            return self.module(*module);
        }
        match value {
            _ if depth > DEPTH_LIMIT => Err("a value nests too deeply to be copied".into()),
            Value::Table(table) => self.table(table, depth + 1),
            Value::Function(function) if self.modules.is_some() => {
                self.function(function, depth + 1)
            }
            _ => Ok(Value::Nil),
        }
    }

    /// The receiver's instance for one of the sender's, if it has one.
    pub fn instance(&self, id: InstanceId) -> Option<InstanceId> {
        if self.are_connected {
            return self.to.received(self.from.original(id)?);
        }
        let store = self.from.store.borrow();
        let mut lineage: Vec<_> = store.lineage(id).collect();
        lineage.pop_if(|root| *root == self.from.game())?;
        lineage.iter().rev().try_fold(self.to.game(), |parent, it| {
            match store[*it].class.is(conductor_api::ClassTag::Service) {
                true => Some(self.to.service(store[*it].class.name)),
                false => self.to.child_named(parent, store[*it].name()),
            }
        })
    }

    fn module(&mut self, module: InstanceId) -> Result<Value, Raise> {
        let name = || self.from.full_name(module);
        let unseen = || format!("the function uses {}, which that side cannot see", name());
        let there = self.instance(module).ok_or_else(unseen)?;
        let mut results = self.to.module_results().into_iter();
        let result = results.find(|(id, _)| *id == there);
        if result.is_none() {
            self.unloaded.get_or_insert(there);
        }
        Ok(result.map_or(Value::Nil, |(_, value)| value))
    }

    fn table(&mut self, table: &Table, depth: usize) -> Result<Value, Raise> {
        let copy = self.to.lua().create_table()?;
        (self.copies).insert(table.to_pointer(), Value::Table(copy.clone()));
        let mut pairs = Vec::new();
        table.for_each(|key: Value, value: Value| {
            pairs.push((key, value));
            Ok(())
        })?;
        for (key, value) in pairs {
            let (key, value) = (self.value(&key, depth)?, self.value(&value, depth)?);
            if !key.is_nil() {
                copy.raw_set(key, value)?;
            }
        }
        if let Some(metatable) = table.metatable().filter(|_| self.modules.is_some()) {
            let metatable = self.value(&Value::Table(metatable), depth)?;
            copy.set_metatable(metatable.as_table().cloned())?;
        }
        Ok(Value::Table(copy))
    }

    /// The engine's own functions, and those of scripts that have no file, become nil.
    fn function(&mut self, function: &Function, depth: usize) -> Result<Value, Raise> {
        let excerpt = self.from.vm.source_of(function).and_then(|(file, number)| {
            let game = self.to.place.game();
            let node = (game.node_at(&file)).filter(|it| game.tree[*it].luau_file().is_some())?;
            let code = self
                .to
                .place
                .bytecode(node)
                .as_ref()
                .ok()?
                .excerpt(number)?;
            Some((file, code))
        });
        let Some((file, code)) = excerpt else {
            return Ok(Value::Nil);
        };
        let environment = self.environment(&file, function)?;
        let copy: Function = self
            .to
            .vm
            .load(&file, &code, environment, false)?
            .call(())?;
        (self.copies).insert(function.to_pointer(), Value::Function(copy.clone()));
        for index in 1..=u8::MAX {
            let Some(upvalue) = self.from.vm.upvalue(function, index) else {
                break;
            };
            (self.to.vm).set_upvalue(&copy, index, &self.value(&upvalue, depth)?);
        }
        Ok(Value::Function(copy))
    }

    fn environment(&mut self, file: &str, function: &Function) -> Result<Table, Raise> {
        if let Some(known) = self.environments.get(file) {
            return Ok(known.clone());
        }
        let script = function.environment().map(|it| it.raw_get("script"));
        let script = self.from.instance_in(&script.unwrap_or(Ok(Value::Nil))?);
        let script = script.and_then(|it| self.instance(it));
        let environment = self.to.environment_for(self.to.game())?;
        environment.raw_set("script", script.map(|it| self.to.instance_value(it)))?;
        (self.environments).insert(file.to_owned(), environment.clone());
        Ok(environment)
    }
}
