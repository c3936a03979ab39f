//! Compiling scripts, and loading them with Luau's fast paths on.

use std::ffi::CString;

use mlua::{FromLua, Function, Table, Value, chunk::Compiler, ffi};

use super::Vm;

/// Luau would otherwise read a path such as `workspace.Part.Position` once, when it loads a script.
const MUTABLE_GLOBALS: [&str; 7] = [
    "game",
    "Game",
    "plugin",
    "script",
    "shared",
    "workspace",
    "Workspace",
];

pub struct Bytecode {
    pub(super) bytes: Vec<u8>,
    /// The script asks for machine code.
    pub(super) native: bool,
}

/// The error is Luau's own, as `LINE: cause`.
pub fn compile(source: &str, counts_lines: bool, is_inspected: bool) -> Result<Bytecode, String> {
    let is_directive = |line: &&str| line.starts_with("--") || line.trim().is_empty();
    let mut directives = source.lines().take_while(is_directive);
    let native = directives.any(|line| line.trim_end() == "--!native");
    // Level 2 inlines functions, which would take their frames out of tracebacks.
    let compiler = conductor_datatypes::configure_compiler(Compiler::new())
        .set_optimization_level(1)
        .set_debug_level(1 + u8::from(is_inspected))
        .set_coverage_level(counts_lines.into())
        .set_mutable_globals(MUTABLE_GLOBALS);
    match compiler.compile(source) {
        Ok(bytes) => Ok(Bytecode {
            native: (native || source.contains("@native")) && !counts_lines && !is_inspected,
            bytes,
        }),
        Err(mlua::Error::SyntaxError { message, .. }) => Err(message),
        Err(error) => Err(error.to_string()),
    }
}

impl Vm {
    /// `environment` is declared safe: Luau may cache the globals that it reaches through it, until
    /// a script calls `getfenv` or `setfenv`.
    pub fn load(
        &self,
        name: &str,
        code: &Bytecode,
        environment: Table,
        allows_native: bool,
    ) -> mlua::Result<Function> {
        environment.set_safeenv(true);
        let name = CString::new(format!("={name}").replace('\0', " ")).unwrap_or_default();
        let state = self.current.get();
        // SAFETY: `current` is live, and the bytes come from Luau's own compiler. The load pushes a
        // function or an error above the environment, and both are taken off again.
        let (status, value) = unsafe {
            self.push(state, &Value::Table(environment));
            ffi::lua_rawcheckstack(state, 4);
            let (bytes, length) = (code.bytes.as_ptr().cast(), code.bytes.len());
            let status = ffi::luau_load(state, name.as_ptr(), bytes, length, -1);
            if status == 0 && code.native && allows_native && ffi::luau_codegen_supported() != 0 {
                ffi::luau_codegen_compile(state, -1);
            }
            ffi::lua_remove(state, -2);
            (status, self.pop(state)?)
        };
        match status {
            0 => Function::from_lua(value, &self.lua),
            _ => Err(mlua::Error::runtime(value.to_string()?)),
        }
    }
}
