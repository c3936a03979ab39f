//! Writes the API in the forms that luau-lsp and selene read, so that they can run on the same one.

use std::{fs, path::Path};

use anyhow::{Context, Result};

pub fn run(dir: &Path) -> Result<()> {
    fs::create_dir_all(dir).with_context(|| format!("cannot create {}", dir.display()))?;
    let lint_library = serde_yaml::to_string(&conductor_api::lint_library())?;
    for (name, text) in [
        ("roblox.d.luau", conductor_api::definitions()),
        ("roblox.yml", &lint_library),
    ] {
        let path = dir.join(name);
        fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}
