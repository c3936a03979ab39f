//! The archive shares no symbol with any other copy of Luau.
#![cfg(unix)]

use std::process::Command;

/// Whether a mangled name belongs to the C++ library or the compiler, and so is the same code
/// wherever it is defined.
fn is_standard(symbol: &str) -> bool {
    let name = symbol.trim_start_matches('_');
    // Skips the marks of nesting, constness, local statics, guards, vtables and type information.
    let scope = name.trim_start_matches(['Z', 'N', 'K', 'G', 'V', 'T', 'I']);
    let standard = ["St", "Sa", "SSt", "SNSt", "SZNSt", "9__gnu_cxx", "DW.ref."]
        .iter()
        .any(|prefix| scope.starts_with(prefix));
    let mentions_luau = name.to_lowercase().contains("lua");
    (standard || name == "clang_call_terminate") && !mentions_luau
}

#[test]
fn every_luau_symbol_is_renamed() {
    let archive = concat!(env!("OUT_DIR"), "/libconductor_luau.a");
    let output = Command::new("nm")
        .args(["--extern-only", "--defined-only", archive])
        .output()
        .expect("nm comes with the C++ compiler");
    assert!(output.status.success());

    let listing = String::from_utf8(output.stdout).unwrap();
    let symbols: Vec<&str> = listing
        .lines()
        .filter_map(|line| line.split_whitespace().nth(2))
        .collect();
    assert!(
        symbols
            .iter()
            .any(|name| name.contains("conductor_lua_newstate"))
    );

    let shared: Vec<&str> = symbols
        .into_iter()
        .filter(|name| !name.contains("conductor_") && !is_standard(name))
        .collect();
    assert_eq!(shared, [""; 0], "add these names to build/prelude.rs");
}
