//! `SharedTable`, within one VM.

use std::ffi::c_void;

use mlua::{Lua, Table, Value};
use rustc_hash::FxHashMap;

use crate::binding::{Args, Builder, Datatype, Fault, Kind, Outcome};
use crate::{create, read, type_name};

#[derive(Clone)]
pub(crate) struct SharedTable {
    /// A Luau table that no script can reach, so that the VM's memory limit covers it.
    entries: Table,
    is_frozen: bool,
}

impl Datatype for SharedTable {
    const NAME: &'static str = "SharedTable";

    fn define(table: &mut Builder<Self>) {
        table.function("new", |args| {
            let lua = args.stack.lua();
            let contents = match args.or(Value::Nil)? {
                Value::Nil => lua.create_table()?,
                Value::Table(contents) => contents,
                _ => return Err(Fault::message("SharedTable.new takes a table, or nothing")),
            };
            copy(lua, contents, luau_table, false)
        });
        for (name, is_frozen) in [("clone", false), ("cloneAndFreeze", true)] {
            table.function(name, move |args| {
                let source = args.next::<Self>()?.entries;
                let nested: Nested = if args.or(false)? {
                    shared_table
                } else {
                    |_, _| None
                };
                copy(args.stack.lua(), source, nested, is_frozen)
            });
        }
        table.function("isFrozen", |args| Ok(args.next::<Self>()?.is_frozen));
        table.function("size", |args| {
            Ok(args.next::<Self>()?.entries.pairs::<Value, Value>().count())
        });
        table.function("clear", |args| Ok(writable(args)?.entries.clear()?));
        table.function("increment", |args| {
            let (this, key, delta): (_, _, f64) = (writable(args)?, args.next()?, args.next()?);
            let old = match this.get(&key)? {
                Value::Integer(old) => old as f64,
                Value::Number(old) => old,
                _ => {
                    return Err(Fault::message(
                        "SharedTable.increment needs a number at its key",
                    ));
                }
            };
            this.set(args.stack.lua(), key, Value::Number(old + delta))?;
            Ok(old)
        });
        table.function("update", |args| {
            let (this, key, stack) = (writable(args)?, args.next()?, args.stack);
            let function =
                args.take_with(|index| (stack.kind(index) == Kind::Function).then_some(index));
            stack.call(
                function.ok_or_else(|| args.mismatch("function"))?,
                this.get(&key)?,
            );
            this.set(
                stack.lua(),
                key,
                stack.read(stack.top()).unwrap_or_default(),
            )
        });
        table.metamethod("__index", |args| args.next::<Self>()?.get(&args.next()?));
        table.metamethod("__newindex", |args| {
            let (lua, this, key) = (args.stack.lua(), writable(args)?, args.next()?);
            match args.next()? {
                Value::Table(nested) => this.set(lua, key, copy(lua, nested, luau_table, false)?),
                value => this.set(lua, key, value),
            }
        });
        table.metamethod("__iter", |args| {
            let next: Value = args.stack.lua().globals().get("next")?;
            Ok((next, Value::Table(args.next::<Self>()?.entries)))
        });
    }
}

impl SharedTable {
    fn get(&self, key: &Value) -> Outcome<Value> {
        Ok(self.entries.raw_get(valid(key)?)?)
    }

    fn set(&self, lua: &Lua, key: Value, value: Value) -> Outcome<()> {
        match type_name(lua, &value).as_str() {
            name @ ("function" | "thread" | "table" | "userdata" | "Instance") => Err(
                Fault::Message(format!("A SharedTable cannot hold a value of type {name}")),
            ),
            _ => Ok(self.entries.raw_set(valid(&key)?, value)?),
        }
    }
}

fn writable(args: &mut Args) -> Outcome<SharedTable> {
    (Some(args.next::<SharedTable>()?).filter(|table| !table.is_frozen))
        .ok_or_else(|| Fault::message("attempt to modify a frozen SharedTable"))
}

fn valid(key: &Value) -> Outcome<&Value> {
    (Some(key).filter(|key| key.is_string() || key.as_u32().is_some())).ok_or_else(|| {
        Fault::message("A SharedTable's key must be a string or an integer from 0 to 2^32 - 1")
    })
}

/// The entries of a value that is to be copied in its turn.
type Nested = fn(&Lua, &Value) -> Option<Table>;

fn luau_table(_: &Lua, value: &Value) -> Option<Table> {
    value.as_table().cloned()
}

fn shared_table(lua: &Lua, value: &Value) -> Option<Table> {
    read(lua, value).map(|table: SharedTable| table.entries)
}

/// Each table is copied once and without recursion, so cycles and long chains are safe.
fn copy(lua: &Lua, root: Table, nested: Nested, is_frozen: bool) -> Outcome<Value> {
    let mut copies: FxHashMap<*const c_void, Value> = FxHashMap::default();
    let mut copy_of = |source: Table, pending: &mut Vec<_>| -> Outcome<Value> {
        if let Some(copy) = copies.get(&source.to_pointer()) {
            return Ok(copy.clone());
        }
        let entries = lua.create_table()?;
        let table = SharedTable { entries, is_frozen };
        let copy = create(lua, table.clone())?;
        copies.insert(source.to_pointer(), copy.clone());
        pending.push((source, table));
        Ok(copy)
    };
    let mut pending = Vec::new();
    let result = copy_of(root, &mut pending)?;
    while let Some((source, table)) = pending.pop() {
        for entry in source.pairs() {
            let (key, value) = entry?;
            match nested(lua, &value) {
                Some(inner) => table.set(lua, key, copy_of(inner, &mut pending)?)?,
                None => table.set(lua, key, value)?,
            }
        }
    }
    Ok(result)
}
