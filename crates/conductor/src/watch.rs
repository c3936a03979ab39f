//! Running a command again whenever a game's files change.

use std::{
    collections::HashSet,
    ffi::OsStr,
    path::{Path, PathBuf},
    sync::{Arc, mpsc},
    time::Duration,
};

use conductor_project::{Game, disk, save};
use notify::{Event, RecursiveMode, Watcher};

use crate::output::{self, Exit};

/// An editor's save, or a checkout, is a burst of changes.
const QUIET: Duration = Duration::from_millis(50);

/// Calls `run` now and after each change, until the process is stopped. `run` returns the game if it
/// could be read. Changes to `own_output`, or to the pictures and pages in it, are not news.
pub fn repeat(
    project_file: &Path,
    own_output: Option<&Path>,
    mut run: impl FnMut() -> Option<Arc<Game>>,
) -> Exit {
    let root = project_file.parent().unwrap_or(project_file);
    let own_output = own_output.and_then(|path| std::path::absolute(path).ok());
    let own_output = own_output.map(|path| conductor_project::paths::normalize(&path));
    let above = disk::settings_folders(root).map(|it| (it.to_owned(), RecursiveMode::NonRecursive));
    let is_own = move |path: &Path| {
        let is_drawn = path
            .extension()
            .is_some_and(|it| it == "png" || it == "html");
        Some(path) == own_output.as_deref() || (is_drawn && path.parent() == own_output.as_deref())
    };
    follow(root, above.collect(), is_own, || {
        run().map_or(Vec::new(), |game| game.mounted.clone())
    })
}

/// As [`repeat`], for a schema. `run` returns the files that it read.
pub fn repeat_for_schema(schema: &Path, mut run: impl FnMut() -> Vec<PathBuf>) -> Exit {
    let folder_of = |file: &PathBuf| file.with_file_name("");
    let is_code = |path: &Path| {
        path.extension()
            .is_some_and(|it| ["luau", "lua", "ts", "json"].map(OsStr::new).contains(&it))
    };
    follow(&schema.with_file_name(""), Vec::new(), is_code, || {
        run().iter().map(folder_of).collect()
    })
}

/// Watches `root`, the `others`, and whatever `run` returns.
fn follow(
    root: &Path,
    others: Vec<(PathBuf, RecursiveMode)>,
    is_ignored: impl Fn(&Path) -> bool + Send + 'static,
    mut run: impl FnMut() -> Vec<PathBuf>,
) -> Exit {
    let (sender, changes) = mpsc::channel();
    let on_event = move |event: notify::Result<Event>| {
        if event.is_ok_and(|event| is_news(&event, &is_ignored)) {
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
    for (path, mode) in others {
        result = result.and_then(|()| watch(&path, mode));
    }
    while result.is_ok() {
        output::erase_progress();
        let mounted = run();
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

fn is_news(event: &Event, is_ignored: impl Fn(&Path) -> bool) -> bool {
    let is_noise = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        is_ignored(path)
            || name.starts_with(save::DRAFT)
            || path
                .iter()
                .any(|part| part == ".git" || part == conductor_check::STATE_FOLDER)
    };
    event.need_rescan() || !(event.kind.is_access() || event.paths.iter().all(is_noise))
}
