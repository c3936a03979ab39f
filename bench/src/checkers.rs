//! The stand-alone tools that `conductor check` replaces.

use std::process::Command;

use anyhow::Result;

use crate::{copy::Scripts, folder::Folder};

pub const NAME: &str = "Four checkers";

/// `rojo sourcemap`, StyLua, selene and `luau-lsp analyze`, to be run in that order.
pub fn commands(game: &Folder, scripts: &Scripts, lsp_options: &[&str]) -> Result<[Command; 4]> {
    // selene would download this. Both sides get the same API, and the same default library.
    let library = serde_yaml::to_string(&conductor_api::lint_library())?;
    game.write("roblox.yml", library)?;
    if !game.join("selene.toml").exists() {
        game.write("selene.toml", "std = \"roblox\"\n")?;
    }
    let definitions = game.bench.peer("globalTypes.d.luau")?;
    let definitions = format!("--definitions=@roblox={}", definitions.display());
    let files: Vec<&str> = scripts.paths.iter().map(String::as_str).collect();
    let on_files = |name, arguments: &[&str]| game.peer(name, &[arguments, &files].concat());
    let format = ["--check", "--respect-ignores", "--output-format", "summary"];
    let analyze = ["analyze", "--sourcemap", "sourcemap.json", &definitions];
    Ok([
        game.peer("rojo", &["sourcemap", "--output", "sourcemap.json"])?,
        on_files("stylua", &format)?,
        on_files("selene", &["--quiet"])?,
        on_files("luau-lsp", &[&analyze, lsp_options].concat())?,
    ])
}
