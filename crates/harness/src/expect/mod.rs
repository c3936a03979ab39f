//! `expect`, and the chain of words that leads to a matcher.

mod difference;
mod matchers;

use std::{cell::RefCell, rc::Rc};

use conductor_engine::{Call, Engine, Flow, Native, Outcome, Raise};
use mlua::{Function, Table, Value};

use matchers::MATCHERS;

/// They only make a chain read well.
const FILLERS: [&str; 6] = ["to", "be", "been", "have", "was", "at"];

/// The fields of an expectation, under TestEZ's names.
const VALUE: &str = "value";
const WANTED: &str = "successCondition";

/// The matchers that `expect.extend` has added, outermost block first.
#[derive(Default)]
pub struct Extensions(pub RefCell<Vec<(String, Function)>>);

/// A value, and whether the next matcher should hold for it.
pub struct Expectation {
    table: Table,
    pub value: Value,
    pub wanted: bool,
}

impl Expectation {
    /// The expectation, and the call without it, as a matcher may be called with a dot or a colon.
    fn of<'a>(call: Call<'a>, table: Table) -> Result<(Self, Call<'a>), Raise> {
        let is_method = call.value(1)?.as_table() == Some(&table);
        let expectation = Self {
            value: table.raw_get(VALUE)?,
            wanted: table.raw_get(WANTED)?,
            table,
        };
        Ok((
            expectation,
            if is_method { call.after_self() } else { call },
        ))
    }

    /// Lets the chain go on, without its `never`.
    pub fn met(&self) -> Result<Vec<Value>, Raise> {
        self.table.raw_set(WANTED, true)?;
        Ok(vec![Value::Table(self.table.clone())])
    }
}

pub fn global(engine: &Engine, extensions: &Rc<Extensions>) -> mlua::Result<Value> {
    let lua = engine.lua();
    let built_in = MATCHERS.map(|(name, matcher)| {
        let run = move |call: Call| {
            let table = call.engine.lua().unpack(call.bound()?)?;
            let (expectation, call) = Expectation::of(call, table)?;
            matcher(call, expectation)
        };
        (name, engine.native(name, run))
    });
    let (custom, known) = (engine.native("matcher", call_extension), extensions.clone());
    let index = engine.function("__index", move |call| {
        follow(call, &built_in, custom, &known)
    })?;
    let metatable = lua.create_table_from([("__index", index)])?;
    let start = engine.function("expect", move |call| {
        call.give(new(call, call.value(2)?, true, Some(metatable.clone()))?)
    })?;
    let known = extensions.clone();
    let extend = engine.function("extend", move |call| extend(call, &known))?;
    let expect = lua.create_table_from([("extend", extend)])?;
    expect.set_metatable(Some(lua.create_table_from([("__call", start)])?))?;
    Ok(Value::Table(expect))
}

fn new(call: Call, value: Value, wanted: bool, metatable: Option<Table>) -> mlua::Result<Table> {
    let fields = [(VALUE, value), (WANTED, Value::Boolean(wanted))];
    let table = call.engine.lua().create_table_from(fields)?;
    table.set_metatable(metatable)?;
    Ok(table)
}

fn follow(
    call: Call,
    built_in: &[(&str, Native)],
    custom: Native,
    extensions: &Extensions,
) -> Outcome {
    let (engine, this, word) = (call.engine, call.value(1)?, call.text(2)?);
    if FILLERS.contains(&&*word) {
        return call.give(this);
    }
    let extension = extensions
        .0
        .borrow()
        .iter()
        .find(|it| it.0 == word)
        .cloned();
    if let Some((_, matcher)) = extension {
        let pair = engine
            .lua()
            .create_sequence_from([this, Value::Function(matcher)])?;
        return call.give(engine.bind(custom, &Value::Table(pair))?);
    }
    match (built_in.iter().find(|it| it.0 == word), &*word, &this) {
        (Some((_, matcher)), ..) => call.give(engine.bind(*matcher, &this)?),
        (_, "never", Value::Table(table)) => {
            let wanted = !table.raw_get::<bool>(WANTED)?;
            call.give(new(call, table.raw_get(VALUE)?, wanted, table.metatable())?)
        }
        _ if word.starts_with("to") && word[2..].starts_with(char::is_uppercase) => Err(call
            .raise(format_args!(
                "`{word}` is a matcher of Jest's; TestEZ's read like `expect(a).to.equal(b)`"
            ))),
        _ => call.give(Value::Nil),
    }
}

fn call_extension(call: Call) -> Outcome {
    let pair: Table = call.engine.lua().unpack(call.bound()?)?;
    let (expectation, call) = Expectation::of(call, pair.raw_get(1)?)?;
    let arguments = [vec![expectation.value.clone()], call.values_from(1)?].concat();
    let position = call.position();
    call.delegate(pair.raw_get(2)?, arguments, move |_, ending| {
        let results = ending.map_err(|thrown| Raise::Value(thrown.value))?;
        let Some(Value::Table(result)) = results.first() else {
            return Err(format!("{position}a matcher must return {{ pass, message }}").into());
        };
        if result.get::<Value>("pass")? == Value::Boolean(expectation.wanted) {
            return expectation.met();
        }
        let message = result.get::<Option<String>>("message")?;
        Err(format!(
            "{position}{}",
            message.as_deref().unwrap_or("Assertion failed!")
        )
        .into())
    })
}

fn extend(call: Call, extensions: &Extensions) -> Outcome {
    let Value::Table(matchers) = call.value(1)? else {
        return Err(call.raise("expect.extend takes a table of functions"));
    };
    for pair in matchers.pairs::<String, Function>() {
        let (name, matcher) =
            pair.map_err(|_| call.raise("expect.extend takes a table of functions"))?;
        // Specs written for TestEZ often bring a `deepEqual` of their own, which takes precedence.
        let is_built_in = MATCHERS
            .iter()
            .any(|it| it.0 == name && name != "deepEqual");
        if is_built_in || name == "never" || FILLERS.contains(&name.as_str()) {
            return Err(call.raise(format_args!(
                "Cannot overwrite matcher {name:?}; it already exists"
            )));
        }
        if extensions.0.borrow().iter().any(|it| it.0 == name) {
            return Err(call.raise(format_args!("Cannot reassign {name:?} in expect.extend")));
        }
        extensions.0.borrow_mut().push((name, matcher));
    }
    Ok(Flow::Return)
}
