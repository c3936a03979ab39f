//! `SharedTable`, within one VM. It iterates over its numbers in order, then its strings.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::{c_int, c_void};
use std::ops::Bound;
use std::rc::Rc;

use mlua::{Lua, Value};
use rustc_hash::FxHashMap;

use crate::binding::{Args, Builder, Bytes, Datatype, Fault, Kind, Outcome};
use crate::{Read, Stack, create, read, type_name};

#[derive(Clone, Default)]
pub(crate) struct SharedTable {
    entries: Rc<RefCell<BTreeMap<Key, Value>>>,
    is_frozen: bool,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Index(u32),
    Name(Vec<u8>),
}

impl Read for Key {
    const EXPECTED: &'static str = "string or integer from 0 to 2^32 - 1";

    fn read(stack: Stack, index: c_int) -> Option<Self> {
        if stack.kind(index) == Kind::String {
            return stack.read(index).map(|Bytes(name)| Self::Name(name));
        }
        let number: f64 = stack.read(index)?;
        (f64::from(number as u32) == number).then_some(Self::Index(number as u32))
    }
}

impl Datatype for SharedTable {
    const NAME: &'static str = "SharedTable";

    fn define(table: &mut Builder<Self>) {
        table.function("new", |args| match args.next_kind() {
            Kind::Nil => Ok(create(args.stack.lua(), Self::default())?),
            Kind::Table => copy(args.stack.lua(), args.next()?, Copying::LuauTables, false),
            _ => Err(args.mismatch("table")),
        });
        for (name, is_frozen) in [("clone", false), ("cloneAndFreeze", true)] {
            table.function(name, move |args| {
                let lua = args.stack.lua();
                let source = create(lua, args.next::<Self>()?)?;
                let depth = if args.or(false)? {
                    Copying::Deep
                } else {
                    Copying::Shallow
                };
                copy(lua, source, depth, is_frozen)
            });
        }
        table.function("isFrozen", |args| Ok(args.next::<Self>()?.is_frozen));
        table.function("size", |args| {
            Ok(args.next::<Self>()?.entries.borrow().len())
        });
        table.function("clear", |args| {
            writable(args).map(|this| drop(this.entries.take()))
        });
        table.function("increment", |args| {
            let (this, key, delta): (_, _, f64) = (writable(args)?, args.next()?, args.next()?);
            let old = this
                .get(&key)
                .filter(|old| old.is_number() || old.is_integer());
            let old: f64 = (old.and_then(|old| read(args.stack.lua(), &old)))
                .ok_or_else(|| Fault::message("SharedTable.increment needs a number at its key"))?;
            this.set(args.stack.lua(), key, Value::Number(old + delta))?;
            Ok(old)
        });
        table.function("update", |args| {
            let (this, key, stack) = (writable(args)?, args.next()?, args.stack);
            let function =
                args.take_with(|index| (stack.kind(index) == Kind::Function).then_some(index));
            stack.call(
                function.ok_or_else(|| args.mismatch("function"))?,
                this.get(&key),
            );
            this.set(
                stack.lua(),
                key,
                stack.read(stack.top()).unwrap_or_default(),
            )
        });
        table.metamethod("__index", |args| {
            Ok(args.next::<Self>()?.get(&args.next()?))
        });
        table.metamethod("__newindex", |args| {
            let (lua, this, key) = (args.stack.lua(), writable(args)?, args.next()?);
            match args.next()? {
                nested @ Value::Table(_) => {
                    this.set(lua, key, copy(lua, nested, Copying::LuauTables, false)?)
                }
                value => this.set(lua, key, value),
            }
        });
        table.metamethod("__iter", |args| {
            Ok(args.next::<Self>()?.iterator(args.stack.lua())?)
        });
    }
}

fn writable(args: &mut Args) -> Outcome<SharedTable> {
    (Some(args.next::<SharedTable>()?).filter(|table| !table.is_frozen))
        .ok_or_else(|| Fault::message("attempt to modify a frozen SharedTable"))
}

impl SharedTable {
    fn get(&self, key: &Key) -> Option<Value> {
        self.entries.borrow().get(key).cloned()
    }

    fn set(&self, lua: &Lua, key: Key, value: Value) -> Outcome<()> {
        match type_name(lua, &value).as_str() {
            "nil" => self.entries.borrow_mut().remove(&key),
            name @ ("function" | "thread" | "table" | "userdata" | "Instance") => {
                return Err(Fault::Message(format!(
                    "A SharedTable cannot hold a value of type {name}"
                )));
            }
            _ => self.entries.borrow_mut().insert(key, value),
        };
        Ok(())
    }

    fn iterator(self, lua: &Lua) -> mlua::Result<Value> {
        let mut after = Bound::Unbounded;
        let next = lua.create_function_mut(move |lua, ()| {
            let entries = self.entries.borrow();
            let Some((key, value)) = entries.range((after.clone(), Bound::Unbounded)).next() else {
                return Ok((Value::Nil, Value::Nil));
            };
            after = Bound::Excluded(key.clone());
            let key = match key {
                Key::Index(index) => Value::Number((*index).into()),
                Key::Name(name) => Value::String(lua.create_string(name)?),
            };
            Ok((key, value.clone()))
        });
        next.map(Value::Function)
    }
}

/// Which of a table's values are copied in their turn.
#[derive(Clone, Copy, PartialEq)]
enum Copying {
    Shallow,
    Deep,
    LuauTables,
}

/// Each table is copied once and without recursion, so cycles and long chains are safe.
fn copy(lua: &Lua, root: Value, copying: Copying, is_frozen: bool) -> Outcome<Value> {
    let mut copies: FxHashMap<*const c_void, Value> = FxHashMap::default();
    let mut copy_of = |source: Value, pending: &mut Vec<_>| -> Outcome<Value> {
        let shared = read::<SharedTable>(lua, &source);
        let address = shared.map_or(source.to_pointer(), |shared| {
            Rc::as_ptr(&shared.entries).cast()
        });
        if let Some(copy) = copies.get(&address) {
            return Ok(copy.clone());
        }
        let table = SharedTable {
            is_frozen,
            ..SharedTable::default()
        };
        let copy = create(lua, table.clone())?;
        pending.push((source, table));
        copies.insert(address, copy.clone());
        Ok(copy)
    };
    let mut pending = Vec::new();
    let result = copy_of(root, &mut pending)?;
    while let Some((source, table)) = pending.pop() {
        for (key, value) in entries(lua, &source)? {
            let is_copied = match copying {
                Copying::Shallow => false,
                Copying::Deep => read::<SharedTable>(lua, &value).is_some(),
                Copying::LuauTables => value.is_table(),
            };
            table.set(
                lua,
                key,
                if is_copied {
                    copy_of(value, &mut pending)?
                } else {
                    value
                },
            )?;
        }
    }
    Ok(result)
}

/// The entries of a Luau table or of a shared one.
fn entries(lua: &Lua, source: &Value) -> Outcome<BTreeMap<Key, Value>> {
    let Value::Table(table) = source else {
        return Ok(read::<SharedTable>(lua, source)
            .unwrap_or_default()
            .entries
            .borrow()
            .clone());
    };
    let bad_key = || Fault::Message(format!("A SharedTable's key must be a {}", Key::EXPECTED));
    let entry = |pair: mlua::Result<(Value, Value)>| {
        let (key, value) = pair?;
        Ok((read(lua, &key).ok_or_else(bad_key)?, value))
    };
    table.pairs().map(entry).collect()
}
