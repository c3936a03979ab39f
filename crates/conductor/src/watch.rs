//! Running a command again whenever a game's files change.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
    sync::{Arc, mpsc},
    time::Duration,
};

use conductor_project::{Game, disk};
use notify::{Event, RecursiveMode, Watcher};

use crate::output::{self, Exit};

/// An editor's save, or a checkout, is a burst of changes.
const QUIET: Duration = Duration::from_millis(50);

/// Calls `run` now and after each change, until the process is stopped. `run` returns the game if it
/// could be read. Changes to `own_output`, or in it, are not news.
pub fn repeat(
    project_file: &Path,
    own_output: Option<&Path>,
    mut run: impl FnMut() -> Option<Arc<Game>>,
) -> Exit {
    let root = project_file.parent().unwrap_or(project_file);
    let (sender, changes) = mpsc::channel();
    let own_output = own_output.and_then(|path| std::path::absolute(path).ok());
    let on_event = move |event: notify::Result<Event>| {
        if event.is_ok_and(|event| is_news(&event, own_output.as_deref())) {
            let _ = sender.send(());
        }
    };
    let mut watcher = match notify::recommended_watcher(on_event) {
        Ok(watcher) => watcher,
        Err(error) => return output::complain(&format!("cannot watch for changes: {error}")),
    };
    let mut watched: HashSet<PathBuf> = HashSet::new();
    let mut watch = |path: &Path, mode| match watched.insert(path.to_owned()) {
        true => watcher
            .watch(path, mode)
            .map_err(|error| format!("cannot watch {}: {error}", path.display())),
        false => Ok(()),
    };
    let mut result = watch(root, RecursiveMode::Recursive);
    for above in disk::settings_folders(root) {
        result = result.and_then(|()| watch(above, RecursiveMode::NonRecursive));
    }
    while result.is_ok() {
        let mounted = run().map_or(Vec::new(), |game| game.mounted.clone());
        let mut outside = mounted
            .iter()
            .filter(|path| !path.starts_with(root) && path.exists());
        result = outside.try_for_each(|path| watch(path, RecursiveMode::Recursive));
        output::progress("Watching for changes. Press Ctrl+C to stop.");
        if result.is_ok() && changes.recv().is_ok() {
            while changes.recv_timeout(QUIET).is_ok() {}
        }
    }
    output::complain(&result.err().unwrap_or_default())
}

/// Pictures may be written to a folder that also holds the game.
fn is_source(path: &Path) -> bool {
    let kinds = ["json", "lua", "luau", "toml"];
    path.extension()
        .is_some_and(|it| kinds.iter().any(|kind| it == *kind))
}

fn is_news(event: &Event, own_output: Option<&Path>) -> bool {
    let is_noise = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        own_output.is_some_and(|it| path.starts_with(it) && !is_source(path))
            || name.starts_with(".tmp")
            || path
                .iter()
                .any(|part| part == ".git" || part == conductor_check::STATE_FOLDER)
    };
    event.need_rescan() || !(event.kind.is_access() || event.paths.iter().all(is_noise))
}
