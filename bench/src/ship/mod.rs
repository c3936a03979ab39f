//! `conductor build` beside Rojo and Lune.

mod builds;
mod speed;
mod survival;

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Result, ensure};

use crate::timing::{Subject, command};

/// Compare `conductor build` with Rojo and Lune
#[derive(clap::Args)]
pub struct Ship {
    #[command(flatten)]
    subject: Subject,
    /// The folder that holds `rojo` and `lune`
    #[arg(long, value_name = "DIR")]
    peers: PathBuf,
    #[command(subcommand)]
    comparison: Comparison,
}

#[derive(clap::Subcommand)]
enum Comparison {
    /// Whether each project builds to the same instances as in Rojo
    Builds { projects: Vec<PathBuf> },
    /// Whether each place or model survives a splice, as Lune reads it
    Survival { files: Vec<PathBuf> },
    /// Time a splice beside `rojo build` and a Lune script
    Speed {
        /// The saved place that each world is grown from
        place: PathBuf,
        /// Instances to add to it
        #[arg(long, value_delimiter = ',', default_value = "0,500000")]
        sizes: Vec<usize>,
    },
}

impl Ship {
    pub fn run(self) -> Result<()> {
        let folder = tempfile::tempdir()?;
        let tools = Tools {
            subject: &self.subject,
            peers: &self.peers,
            folder: folder.path(),
        };
        match &self.comparison {
            Comparison::Builds { projects } => builds::compare(&tools, projects),
            Comparison::Survival { files } => survival::judge(&tools, files),
            Comparison::Speed { place, sizes } => speed::time(&tools, place, sizes),
        }
    }
}

/// The three programs, run in one temporary folder.
struct Tools<'a> {
    subject: &'a Subject,
    peers: &'a Path,
    folder: &'a Path,
}

impl Tools<'_> {
    fn conductor(&self, arguments: &[&str]) -> Result<Command> {
        self.subject.command(self.folder, arguments)
    }

    fn rojo(&self, arguments: &[&str]) -> Result<Command> {
        command(&self.peers.join("rojo"), self.folder, arguments)
    }

    fn lune(&self, script: &str, arguments: &[&str]) -> Result<Command> {
        let prelude = r#"local fs, roblox = require("@lune/fs"), require("@lune/roblox")
            local arguments = require("@lune/process").args"#;
        self.write("script.luau", format!("{prelude}\n{script}"))?;
        let arguments = [&["run", "script.luau"], arguments].concat();
        command(&self.peers.join("lune"), self.folder, &arguments)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        let path = self.folder.join(name);
        fs::create_dir_all(path.with_file_name(""))?;
        Ok(fs::write(path, contents)?)
    }

    fn read(&self, name: &str) -> Result<Vec<u8>> {
        Ok(fs::read(self.folder.join(name))?)
    }
}

/// Runs a command that must succeed, and gives what it printed.
fn output(command: Result<Command>) -> Result<String> {
    let output = command?.output()?;
    ensure!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr).trim()
    );
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

fn absolute(path: &Path) -> Result<String> {
    Ok(std::path::absolute(path)?.to_string_lossy().into_owned())
}
