//! `conductor doctor`: runs each outside tool. Being on the PATH proves little, since a toolchain
//! manager's shim is there even where it has no tool to start.

use std::{path::Path, process::Stdio, thread, time::Duration};

use conductor_project::RUNTIME_FOLDER;

use crate::{
    managers::{NPM, PESDE, WALLY},
    runtime,
    tool::{self, Ending},
};

pub struct Examination {
    pub program: &'static str,
    /// What it is for.
    pub purpose: &'static str,
    /// Conductor cannot do its work on this game without it.
    pub is_needed: bool,
    pub health: Health,
    /// How to get it.
    pub source: &'static str,
}

pub enum Health {
    /// With the version that it printed.
    Runs(String),
    Missing,
    /// With what went wrong.
    Broken(String),
}

/// Runs the tools in `folder`, whose manifests decide what a shim starts. With no game, what a new one
/// needs is needed.
pub fn examine(folder: &Path, project_file: Option<&Path>, limit: Duration) -> Vec<Examination> {
    let needs_npm = project_file.is_none_or(|file| {
        let is_mounted = |path| runtime::mounts(file, path);
        (is_mounted(RUNTIME_FOLDER) || is_mounted("node_modules"))
            && folder.join("package-lock.json").is_file()
    });
    let needs_pesde = project_file.is_some() && !PESDE.dependencies(folder).is_empty();
    let needs_wally = project_file.is_some() && !WALLY.dependencies(folder).is_empty();
    let tools = [
        ("node", "npm", needs_npm, NPM.source),
        (
            NPM.program,
            "a Conductor game's packages",
            needs_npm,
            NPM.source,
        ),
        (
            WALLY.program,
            "wally.toml",
            needs_wally && !needs_pesde,
            WALLY.source,
        ),
        (PESDE.program, "pesde.toml", needs_pesde, PESDE.source),
        (
            "git",
            "the commit that a deploy records",
            false,
            "install git from https://git-scm.com",
        ),
        (
            "rojo",
            "syncing to Studio",
            false,
            "install Rojo from https://rojo.space",
        ),
    ];
    thread::scope(|scope| {
        let running = tools.map(|(program, purpose, is_needed, source)| {
            scope.spawn(move || Examination {
                health: try_out(program, folder, limit),
                program,
                purpose,
                is_needed,
                source,
            })
        });
        let join =
            |it: thread::ScopedJoinHandle<_>| it.join().expect("running a tool does not panic");
        running.map(join).into()
    })
}

fn try_out(program: &str, folder: &Path, limit: Duration) -> Health {
    let Ok(path) = which::which(program) else {
        return Health::Missing;
    };
    let shown = path.display();
    match tool::run(&path, &["--version"], folder, Stdio::null(), limit) {
        Ok((Ending::Success, said)) => match said.split_whitespace().find(|it| is_version(it)) {
            Some(version) => Health::Runs(version.trim_start_matches('v').to_owned()),
            None => Health::Broken(format!("{shown} printed no version\n{said}")),
        },
        Ok((Ending::Failure, said)) => Health::Broken(format!("{shown} failed\n{said}")),
        Ok((Ending::TimedOut, _)) => {
            Health::Broken(format!("{shown} gave no answer in {} s", limit.as_secs()))
        }
        Err(error) => Health::Broken(format!("{shown} cannot be started: {error}")),
    }
}

fn is_version(word: &str) -> bool {
    let mut parts = word.trim_start_matches('v').split('.');
    let mut is_number = || parts.next().is_some_and(|it| it.parse::<u32>().is_ok());
    is_number() && is_number()
}
