//! The header that is forced into every file to give Luau's symbols private names.
//!
//! The binary also holds another version of Luau as its VM. A linker merges inline functions of
//! the same name without a word, so a shared name would run one version's code on the other's data.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use crate::{Result, files_in};

/// Names at global scope that do not follow the C API's pattern.
const NAMES: &str = "
    Luau FFlag FInt DFFlag DFInt
    LuauBuiltinFunction LuauBytecodeType LuauCaptureType LuauOpcode
    GCMetrics GCStats ScopedSetGCThreshold SizeClassConfig TempBuffer
    buffer_swapbe mul128 mul192hi perlin_fade perlin_grad perlin_lerp roundodd roundsd_sse41
    safejson sort_less sort_swap trimzero
";

/// The folders that declare names such as `lua_State` and `luaH_get`.
const C_API_FOLDERS: [&str; 4] = ["Ast/src", "Compiler/include", "VM/include", "VM/src"];

pub fn text(luau: &Path) -> Result<String> {
    let mut names: BTreeSet<String> = NAMES.split_whitespace().map(String::from).collect();
    let mut macros = BTreeSet::new();
    for folder in C_API_FOLDERS {
        for file in files_in(&luau.join(folder))? {
            let source = fs::read(file)?;
            for line in String::from_utf8_lossy(&source).lines() {
                if let Some(definition) = line.trim_start().strip_prefix("#define") {
                    macros.extend(words(definition).next().map(String::from));
                }
                names.extend(words(line).filter(|word| is_c_api(word)).map(String::from));
            }
        }
    }

    let mut text = "#define NDEBUG 1\n#define _CRT_SECURE_NO_WARNINGS 1\n".to_owned();
    for name in names.difference(&macros) {
        writeln!(text, "#define {name} conductor_{name}")?;
    }
    Ok(text + "#include \"ordering.h\"\n")
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_')
        .filter(|word| !word.is_empty())
}

fn is_c_api(word: &str) -> bool {
    word.starts_with("lua") && word.contains('_')
}
