//! `conductor install`, and the part of it that other commands do by themselves.

use std::{path::Path, time::Duration};

use conductor_project::{Config, Game, Manager, RUNTIME_FOLDER};

use crate::{
    Lock, Result, failure,
    managers::{NPM_LOCKFILE, PESDE, PackageManager, WALLY, install_npm, npm_is_current},
    new::UNFINISHED,
    profile_store, remove, runtime,
};

/// For one package manager.
pub const TIME_LIMIT: Duration = Duration::from_secs(300);

/// Brings the runtime and the npm packages of a Conductor game up to date. Any other game is left as
/// it is. When all is there, this reads a few files and starts no program.
pub fn restore(project_file: &Path, progress: &dyn Fn(&str)) -> Result<()> {
    let root = project_file.parent().unwrap_or(project_file);
    let is_ours = runtime::mounts(project_file, RUNTIME_FOLDER);
    let needs_cure = runtime::mounts(project_file, profile_store::CURED);
    if !is_ours && !needs_cure {
        return Ok(());
    }
    // A game that pins another version must not get this one's runtime.
    Config::load(root)?;
    if is_ours {
        runtime::sync(root)?;
    }
    if root.join(NPM_LOCKFILE).is_file() && !npm_is_current(root) {
        let lock = Lock::take(root, progress)?;
        // Whoever held the lock has most likely just done it.
        if !npm_is_current(root) {
            install_npm(root, &lock, TIME_LIMIT, progress)?;
        }
    }
    if needs_cure {
        profile_store::cure(root)?;
    }
    remove(&root.join(UNFINISHED)).map(drop)
}

/// Installs all that the game needs, and returns a sentence for each thing done.
pub fn install(
    project_file: &Path,
    limit: Duration,
    progress: &dyn Fn(&str),
) -> Result<Vec<String>> {
    let root = project_file.parent().unwrap_or(project_file);
    Config::load(root)?;
    let mut done = Vec::new();
    let is_ours = runtime::mounts(project_file, RUNTIME_FOLDER);
    if is_ours {
        let verb = if runtime::sync(root)? {
            "Wrote"
        } else {
            "Found"
        };
        done.push(format!(
            "{verb} the runtime of Conductor {} in {RUNTIME_FOLDER}.",
            env!("CARGO_PKG_VERSION")
        ));
    }
    let game = Game::load(project_file)?;
    if let Some(fault) = game.why_not_built() {
        return Err(Box::new(fault.clone()));
    }
    // Many games have a package.json for their tools alone.
    let mounts_npm = game
        .mounted
        .iter()
        .any(|path| path.starts_with(root.join("node_modules")));
    let needs_npm = root.join(NPM_LOCKFILE).is_file() && (is_ours || mounts_npm);
    let others = other_managers(&game, root);
    let has_work = needs_npm || !others.is_empty();
    let lock = has_work.then(|| Lock::take(root, progress)).transpose()?;
    if let Some(lock) = &lock {
        if needs_npm {
            done.push(install_npm(root, lock, limit, progress)?);
        }
        for (folder, manager) in others {
            done.push(manager.install(folder, lock, limit, progress)?);
        }
    }
    if runtime::mounts(project_file, profile_store::CURED) {
        profile_store::cure(root)?;
    }
    refuse_still_missing(project_file)?;
    remove(&root.join(UNFINISHED))?;
    Ok(done)
}

/// Each folder whose manifest lists packages for Wally or pesde.
fn other_managers<'a>(game: &'a Game, root: &'a Path) -> Vec<(&'a Path, PackageManager)> {
    // A manifest may also lie further down, beside the folder that it fills.
    let holders = game
        .mounted
        .iter()
        .flat_map(|path| path.ancestors().take(2));
    let mut folders: Vec<&Path> = holders
        .filter(|path| path.starts_with(root))
        .chain([root])
        .collect();
    folders.sort();
    folders.dedup();
    folders.retain(|it| !game.is_package(&conductor_project::paths::relative(root, it)));
    let with_manager = |folder: &'a Path| {
        // pesde reads Wally's registry too, and a library's manifest for Wally is then only for publishing.
        let mut managers = [PESDE, WALLY].into_iter();
        let manager = managers.find(|it| !it.dependencies(folder).is_empty())?;
        Some((folder, manager))
    };
    folders.into_iter().filter_map(with_manager).collect()
}

fn refuse_still_missing(project_file: &Path) -> Result<()> {
    let game = Game::load(project_file)?;
    let Some(missing) = game.layout.missing_packages.first() else {
        return Ok(());
    };
    let command = missing.manager.install_command();
    let help = match missing.manager {
        Manager::Npm => format!("run `{command}` and commit package-lock.json"),
        _ => format!("run `{command}`"),
    };
    Err(failure(
        &missing.location.file,
        format!("{} is still not installed", missing.path),
        help,
    ))
}
