//! Compiles the C++ shim against Luau's analyzer.

use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

/// These are compiled as one unit, because reading Luau's headers costs more than any of them.
const UNIT: [&str; 12] = [
    "allocator",
    "definitions",
    "environment",
    "knock_on",
    "magic",
    "module",
    "parse",
    "problems",
    "publish",
    "requires",
    "roblox",
    "tree",
];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=shim");
    if env::var_os("DEP_CONDUCTOR_LUAU_SKIPPED").is_some() {
        return Ok(());
    }

    let mut includes = String::new();
    for name in UNIT {
        writeln!(includes, "#include \"{name}.cpp\"")?;
    }
    let unit = PathBuf::from(env::var_os("OUT_DIR").ok_or("no OUT_DIR")?).join("unit.cpp");
    fs::write(&unit, includes)?;

    let mut build = cc::Build::new();
    build.cpp(true).opt_level(2).debug(false).warnings(false);
    for flag in env::var("DEP_CONDUCTOR_LUAU_FLAGS")?.split('\t') {
        build.flag(flag);
    }
    // `crash.cpp` stands apart to keep the macros of `windows.h` away from Luau's headers.
    build.include("shim").file(unit).file("shim/crash.cpp");
    Ok(build.try_compile("conductor_types_shim")?)
}
