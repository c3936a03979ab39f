//! A Luau VM set up as Roblox's is, with remotes that cost nothing, and both compilers' modules in it.

use anyhow::Result;
use mlua::{Function, Lua, Table, UserData, UserDataFields, chunk::Compiler};

use super::{compilers::Compiled, random};

const HARNESS: &str = include_str!("Harness.luau");

/// As locals, which keep Luau's fast paths for its own globals.
const MOCKS: &str = "--!native\n--!optimize 2\nlocal game, Instance, task, _G = ... ";

/// Any class. Its members are Luau's, so that a call costs about what it does in Roblox.
struct Instance;

impl UserData for Instance {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        fields.add_meta_field_with("__index", |lua| {
            let members = "{ Parent = true, Name = 'Mock', IsA = function() return true end }";
            lua.load(members).eval::<Table>()
        });
    }
}

pub struct Vm {
    _lua: Lua,
    /// What `Harness.luau` returns.
    pub harness: Table,
}

impl Vm {
    pub fn new(compiled: &Compiled, is_native: bool) -> Result<Self> {
        let lua = Lua::new();
        let environment = conductor_datatypes::Environment {
            unix_millis: Box::new(|| 0),
            next_seed: Box::new(|| 0),
            not_simulated: Box::new(|_| {}),
        };
        conductor_datatypes::install(&lua, environment)?;
        lua.sandbox(true)?;
        lua.enable_jit(is_native);
        let compiler = conductor_datatypes::configure_compiler(Compiler::new());
        lua.set_compiler(compiler.set_optimization_level(2).set_type_info_level(1));
        let load = |text: &String| {
            lua.load(format!("{MOCKS}{text}"))
                .set_name("=module")
                .into_function()
        };
        let mut modules: Vec<Function> = Vec::new();
        for text in compiled.modules.as_flattened() {
            modules.push(load(text)?);
        }
        let values: Table = lua.load(random::VALUES).set_name("=Values").eval()?;
        let types: Table = lua
            .load(format!("return {}", compiled.descriptions))
            .eval()?;
        let instances: Vec<_> = (0..50).map(|_| Instance).collect();
        let harness = lua
            .load(HARNESS)
            .set_name("=Harness")
            .call((modules, values, types, instances))?;
        Ok(Self { _lua: lua, harness })
    }
}
