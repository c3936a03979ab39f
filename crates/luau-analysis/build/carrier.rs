//! Finds the crate that carries Luau's sources.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Result;

const CARRIER: &str = "luau-analyzer-sys";

/// The root of Luau's source tree. Asking Cargo downloads the carrier when it is not cached.
pub fn luau_folder() -> Result<PathBuf> {
    let output = Command::new(env::var_os("CARGO").ok_or("no CARGO")?)
        .args(["metadata", "--locked", "--format-version", "1"])
        .current_dir(env::var_os("CARGO_MANIFEST_DIR").ok_or("no CARGO_MANIFEST_DIR")?)
        .output()?;
    if !output.status.success() {
        eprintln!("{}", String::from_utf8_lossy(&output.stderr));
        return Err("`cargo metadata` failed; before an offline build, run `cargo fetch`".into());
    }

    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    let manifest = metadata["packages"]
        .as_array()
        .and_then(|packages| packages.iter().find(|package| package["name"] == CARRIER))
        .and_then(|package| package["manifest_path"].as_str())
        .ok_or_else(|| format!("`cargo metadata` does not list {CARRIER}"))?;
    Ok(Path::new(manifest).with_file_name("luau"))
}
