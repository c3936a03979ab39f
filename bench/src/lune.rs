//! Running a script that was written for Roblox in Lune.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::Result;

use crate::timing::command;

#[derive(clap::Args)]
pub struct Lune {
    /// A folder that holds lune
    #[arg(long)]
    peers: PathBuf,
}

impl Lune {
    /// Lune keeps Roblox's globals in a library. They become locals, which are its fastest names.
    pub fn command(&self, folder: &Path, script: &str) -> Result<Command> {
        let libraries = conductor_api::api().libraries.keys().map(String::as_str);
        let locals: String = libraries
            .filter(|name| name.starts_with(char::is_uppercase))
            .chain(["Enum"])
            .map(|name| format!("local {name} = roblox.{name}\n"))
            .collect();
        let source =
            format!("--!optimize 2\nlocal roblox = require('@lune/roblox')\n{locals}{script}");
        fs::write(folder.join("lune.luau"), source)?;
        command(&self.peers.join("lune"), folder, &["run", "lune.luau"])
    }
}
