//! A temporary folder in which Conductor and its peers run.

use std::{
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};
use serde_json::Value;
use tempfile::TempDir;

use crate::{
    bench::Bench,
    copy::copy_game,
    process::{Sample, measure, output},
};

pub const PROJECT_FILE: &str = "default.project.json";

pub struct Folder<'a> {
    pub bench: &'a Bench,
    root: TempDir,
}

impl<'a> Folder<'a> {
    pub fn empty(bench: &'a Bench) -> Result<Self> {
        let root = tempfile::tempdir()?;
        Ok(Self { bench, root })
    }

    /// What `conductor new` writes.
    pub fn new_game(bench: &'a Bench) -> Result<Self> {
        let folder = Self::empty(bench)?;
        output(folder.conductor(&["new", "."]))?;
        Ok(folder)
    }

    /// A project of all that is in `src`.
    pub fn library(bench: &'a Bench) -> Result<Self> {
        let folder = Self::empty(bench)?;
        let project = r#"{ "name": "bench", "tree": { "$path": "src" } }"#;
        folder.write(PROJECT_FILE, project)?;
        Ok(folder)
    }

    pub fn copy_of(bench: &'a Bench, game: &Path) -> Result<Self> {
        let folder = Self::empty(bench)?;
        copy_game(game, folder.path())?;
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        self.root.path()
    }

    pub fn join(&self, name: &str) -> PathBuf {
        self.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        fs::create_dir_all(self.join(name).with_file_name(""))?;
        Ok(fs::write(self.join(name), contents)?)
    }

    pub fn read(&self, name: &str) -> Result<Vec<u8>> {
        fs::read(self.join(name)).with_context(|| format!("cannot read {name}"))
    }

    /// Gives a script a content that no cache has seen.
    pub fn edit(&self, script: &str) -> Result<()> {
        let text = String::from_utf8(self.read(script)?)?;
        let ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
        self.write(script, format!("{text}{ending}-- edited{ending}"))
    }

    pub fn forget_cache(&self) -> Result<()> {
        let cache = self.join(".conductor/cache");
        fs::create_dir_all(&cache)?;
        Ok(fs::remove_dir_all(cache)?)
    }

    pub fn command(&self, program: impl AsRef<OsStr>, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(self.path());
        command.env_remove("CI");
        command
    }

    pub fn conductor(&self, arguments: &[&str]) -> Command {
        self.command(&self.bench.conductor, arguments)
    }

    pub fn peer(&self, name: &str, arguments: &[&str]) -> Result<Command> {
        Ok(self.command(self.bench.peer(name)?, arguments))
    }

    /// Lune keeps Roblox's globals in a library. They become locals, which are its fastest names.
    pub fn lune(&self, script: &str, arguments: &[&str]) -> Result<Command> {
        let libraries = conductor_api::api().libraries.keys().map(String::as_str);
        let locals: String = libraries
            .filter(|name| name.starts_with(char::is_uppercase))
            .chain(["Enum"])
            .map(|name| format!("local {name} = roblox.{name}\n"))
            .collect();
        let source = format!(
            "--!optimize 2
            local fs, roblox = require('@lune/fs'), require('@lune/roblox')
            local arguments = require('@lune/process').args
            {locals}{script}"
        );
        self.write("lune.luau", source)?;
        self.peer("lune", &[&["run", "lune.luau"], arguments].concat())
    }

    /// The median for a subcommand that must succeed.
    pub fn time(&self, arguments: &[&str]) -> Result<Sample> {
        let mut command = self.conductor(arguments);
        Ok(self.bench.rounds(|_| Ok([measure(&mut command)?]))?[0])
    }

    /// Makes these tests a library's only spec, and gives the command that runs it.
    pub fn spec(&self, tests: &str) -> Result<Command> {
        let spec = format!("--!optimize 2\nreturn function() {tests} end");
        self.write("src/bench.spec.luau", spec)?;
        Ok(self.conductor(&["test", "--format", "json", "--timeout", "600"]))
    }

    /// What `conductor test` says of each of these tests, which must all pass.
    pub fn results_of(&self, tests: &str) -> Result<Vec<Value>> {
        let mut report: Value = serde_json::from_str(&output(self.spec(tests)?)?)?;
        Ok(serde_json::from_value(report["tests"].take())?)
    }
}
