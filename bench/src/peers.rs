//! The stand-alone tools that `conductor check` replaces.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::Result;

use crate::{copy::Scripts, timing::command};

#[derive(clap::Args)]
#[group(skip)]
pub struct Peers {
    /// A folder that holds rojo, stylua, selene and luau-lsp
    #[arg(long)]
    peers: PathBuf,
    /// luau-lsp's own Roblox definitions
    #[arg(long)]
    definitions: PathBuf,
}

impl Peers {
    /// `rojo sourcemap`, StyLua, selene and `luau-lsp analyze`, to be run in that order.
    pub fn commands(
        &self,
        folder: &Path,
        scripts: &Scripts,
        lsp_options: &[&str],
    ) -> Result<[Command; 4]> {
        // selene would download this. Both sides get the same API, and the same default library.
        fs::write(
            folder.join("roblox.yml"),
            serde_yaml::to_string(&conductor_api::lint_library())?,
        )?;
        if !folder.join("selene.toml").exists() {
            fs::write(folder.join("selene.toml"), "std = \"roblox\"\n")?;
        }
        let definitions = format!(
            "--definitions=@roblox={}",
            std::path::absolute(&self.definitions)?.display()
        );
        let files: Vec<&str> = scripts.paths.iter().map(String::as_str).collect();
        let peer = |name: &str, arguments: &[&str], files: &[&str]| {
            command(&self.peers.join(name), folder, &[arguments, files].concat())
        };
        Ok([
            peer("rojo", &["sourcemap", "--output", "sourcemap.json"], &[])?,
            peer(
                "stylua",
                &["--check", "--respect-ignores", "--output-format", "summary"],
                &files,
            )?,
            peer("selene", &["--quiet"], &files)?,
            peer(
                "luau-lsp",
                &["analyze", "--sourcemap", "sourcemap.json", &definitions],
                &[lsp_options, &files].concat(),
            )?,
        ])
    }
}
