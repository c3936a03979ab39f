//! Compiles Luau's analyzer, and tells dependent build scripts how to compile against it.

mod carrier;
mod prelude;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The analyzer needs the compiler and the VM to run type functions.
const LIBRARIES: [&str; 7] = [
    "Analysis", "Ast", "Bytecode", "Common", "Compiler", "Config", "VM",
];

/// Parts that only an editor needs, and the allocator that `ordering/` replaces.
const SKIPPED: [&str; 5] = [
    "AstJsonEncoder.cpp",
    "Autocomplete.cpp",
    "AutocompleteCore.cpp",
    "FragmentAutocomplete.cpp",
    "TypedAllocator.cpp",
];

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=build");
    println!("cargo::rerun-if-changed=ordering");
    println!("cargo::rerun-if-env-changed=RUSTC_WORKSPACE_WRAPPER");
    if under_clippy() {
        println!("cargo::metadata=skipped=true");
        return Ok(());
    }

    let luau = carrier::luau_folder()?;
    let prelude = PathBuf::from(env::var_os("OUT_DIR").ok_or("no OUT_DIR")?).join("prelude.h");
    fs::write(&prelude, prelude::text(&luau)?)?;

    let mut build = cc::Build::new();
    // Unoptimised, the analyzer is too slow even for tests.
    build.cpp(true).opt_level(2).debug(false).warnings(false);
    let flags = flags(&build, &luau, &prelude)?;
    for flag in &flags {
        build.flag(flag);
    }
    for library in LIBRARIES {
        let sources = files_in(&luau.join(library).join("src"))?;
        build.files(sources.into_iter().filter(|path| {
            path.extension().is_some_and(|extension| extension == "cpp")
                && !SKIPPED.iter().any(|name| path.ends_with(name))
        }));
    }
    build.file("ordering/ordering.cpp");
    build.try_compile("conductor_luau")?;

    println!("cargo::metadata=flags={}", flags.join("\t"));
    Ok(())
}

/// Clippy links nothing, and Cargo keeps its build script outputs apart from those of real builds.
fn under_clippy() -> bool {
    env::var_os("RUSTC_WORKSPACE_WRAPPER")
        .is_some_and(|wrapper| Path::new(&wrapper).file_stem() == Some("clippy-driver".as_ref()))
}

/// What every file that includes a Luau header must be compiled with.
fn flags(build: &cc::Build, luau: &Path, prelude: &Path) -> Result<Vec<String>> {
    let compiler = build.try_get_compiler()?;
    let mut flags: Vec<String> = Vec::new();
    if compiler.is_like_msvc() {
        flags.extend(["/std:c++17", "/EHsc", "/bigobj", "/utf-8"].map(String::from));
        flags.push(format!("/FI{}", prelude.display()));
    } else {
        flags.extend(["-std=c++17", "-fexceptions", "-fno-math-errno"].map(String::from));
        if env::var("CARGO_CFG_TARGET_OS")? != "windows" {
            // Position-independent code inlines only the functions that cannot be interposed.
            flags.push("-fvisibility=hidden".to_owned());
        } else if compiler.is_like_gnu() {
            flags.push("-Wa,-mbig-obj".to_owned());
        }
        flags.extend(["-include".to_owned(), prelude.display().to_string()]);
    }
    let ordering = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("ordering");
    flags.push(format!("-I{}", ordering.display()));
    for library in LIBRARIES {
        flags.push(format!(
            "-I{}",
            luau.join(library).join("include").display()
        ));
    }
    Ok(flags)
}

/// Sorted, so that the archive does not depend on the file system's order.
fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).map_err(|error| format!("{}: {error}", folder.display()))? {
        files.push(entry?.path());
    }
    files.retain(|path| path.is_file());
    files.sort();
    Ok(files)
}
