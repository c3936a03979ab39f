//! Lets one command at a time install packages or add a module in a game.

use std::{
    fs::{File, TryLockError},
    io,
    path::Path,
};

use conductor_project::{RUNTIME_FOLDER, save};

use crate::{Result, cannot_write, runtime};

/// It is always empty, and never deleted: the system's lock on it ends with the process that holds it.
const FILE: &str = ".conductor/cache/lock";

/// Held until it is dropped.
pub struct Lock(File);

impl Lock {
    /// A game that is not Conductor's gets no file, and so no lock.
    pub fn for_adding(project_file: &Path, progress: &dyn Fn(&str)) -> Result<Option<Self>> {
        let root = project_file.with_file_name("");
        let is_ours = runtime::mounts(project_file, RUNTIME_FOLDER);
        is_ours.then(|| Self::take(&root, progress)).transpose()
    }

    /// Waits for whoever holds it.
    pub(crate) fn take(root: &Path, progress: &dyn Fn(&str)) -> Result<Self> {
        let path = root.join(FILE);
        let take = || {
            save::hide_from_git(&path.with_file_name(""))?;
            let mut options = File::options();
            let file = (options.read(true).write(true).create(true).truncate(false)).open(&path)?;
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => {
                    progress("Waiting for another conductor command in this game");
                    file.lock()?;
                }
                // Some network drives have no locks, and a game on one must still work.
                Ok(()) | Err(TryLockError::Error(_)) => {}
            }
            Ok(Self(file))
        };
        take().map_err(|error| cannot_write(&path, &error))
    }

    /// An empty input for a program. On Unix that program then holds the lock if Conductor is killed.
    pub(crate) fn share(&self) -> io::Result<File> {
        self.0.try_clone()
    }
}

impl Drop for Lock {
    /// Closing it would not do, while anything that it was shared with lives.
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}
