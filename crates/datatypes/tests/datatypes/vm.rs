//! A sandboxed VM with the datatypes, as the engine sets one up.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use conductor_datatypes::{Environment, NotSimulated, configure_compiler, install};
use mlua::chunk::Compiler;
use mlua::{Lua, MultiValue, UserData, UserDataFields, Value};

/// 2020-01-02 10:30:45.678 UTC.
const NOW: i64 = 1_577_961_045_678;

pub struct Vm {
    pub lua: Lua,
    pub gaps: Rc<RefCell<Vec<NotSimulated>>>,
}

struct Instance;

impl UserData for Instance {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        fields.add_meta_field("__type", "Instance");
    }
}

impl Vm {
    pub fn new() -> Self {
        Self::seeded(1)
    }

    pub fn seeded(seed: u64) -> Self {
        let lua = Lua::new();
        let gaps = Rc::new(RefCell::new(Vec::new()));
        let (heard, seed) = (Rc::clone(&gaps), Cell::new(seed));
        let environment = Environment {
            unix_millis: Box::new(|| NOW),
            next_seed: Box::new(move || seed.replace(seed.get() + 1000)),
            not_simulated: Box::new(move |gap| heard.borrow_mut().push(gap.clone())),
        };
        install(&lua, environment).unwrap();
        lua.globals().set("workspace", Instance).unwrap();
        lua.set_compiler(configure_compiler(
            Compiler::new().set_optimization_level(2),
        ));
        lua.sandbox(true).unwrap();
        Self { lua, gaps }
    }

    /// The first value of an expression, or of a block that returns.
    pub fn value(&self, source: &str) -> Value {
        self.values(source).pop_front().unwrap_or_default()
    }

    /// What `print` would show of an expression's values, with a space between them.
    pub fn text(&self, source: &str) -> String {
        let tostring: mlua::Function = self.lua.globals().get("tostring").unwrap();
        let texts = self
            .values(source)
            .into_iter()
            .map(|value| tostring.call(value).unwrap());
        texts.collect::<Vec<String>>().join(" ")
    }

    /// The string that `pcall` catches from a block.
    pub fn error(&self, block: &str) -> String {
        match self.value(&format!("return select(2, pcall(function() {block} end))")) {
            Value::String(message) => message.to_string_lossy(),
            other => panic!("`{block}` gave {other:?}, not an error string"),
        }
    }

    fn values(&self, source: &str) -> MultiValue {
        let chunk = self.lua.load(source).set_name("=spec");
        chunk
            .eval()
            .unwrap_or_else(|error| panic!("{source}\n{error}"))
    }
}

/// Each line of `table` is a piece of Luau, ` --> `, and what `run` should make of it.
pub fn expect_each(table: &str, run: fn(&Vm, &str) -> String) {
    let vm = Vm::new();
    let wrong: Vec<_> = (table.trim().lines())
        .filter_map(|line| {
            let (source, expected) = line.trim().split_once(" --> ").expect(line);
            let actual = run(&vm, source);
            (actual.trim_end() != expected).then(|| format!("{line}\n        got {actual}"))
        })
        .collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}
