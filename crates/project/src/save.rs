//! The one way in which Conductor writes a file: whole, or not at all.
//!
//! The contents go to a draft beside the file, which is then renamed over it. So a reader, an
//! interruption or a full disk meets the old file or the new one, and never half of either.

use std::{
    collections::BTreeSet,
    fs::{self, File, Metadata},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
    thread,
    time::Duration,
};

/// How a draft's name starts. It has no extension, so Rojo builds nothing from one.
pub const DRAFT: &str = ".conductor-draft-";

const ATTEMPTS: u32 = 8;
/// It doubles each time, to 1.3 seconds in all.
const FIRST_PAUSE: Duration = Duration::from_millis(10);

/// Writes a file, and any folder that it needs. A link keeps pointing at the file, and the file keeps
/// its permissions.
pub fn file(path: &Path, contents: &[u8]) -> io::Result<()> {
    write(path, contents, true)
}

/// As [`file`], for what the next run checks and can make again. It does not wait for the disk, so a
/// power cut may damage it.
pub fn disposable(path: &Path, contents: &[u8]) -> io::Result<()> {
    write(path, contents, false)
}

/// As [`disposable`], and returns whether it wrote. An untouched file wakes no watcher.
pub fn if_changed(path: &Path, contents: &[u8]) -> io::Result<bool> {
    if crate::disk::read(path, contents.len() as u64).is_ok_and(|old| old == contents) {
        return Ok(false);
    }
    disposable(path, contents).map(|()| true)
}

/// As [`file`], in the line endings of the text that was `found` there.
pub fn text(path: &Path, text: &str, found: Option<&str>) -> io::Result<()> {
    match found.is_some_and(|it| it.contains("\r\n")) {
        true => file(path, text.replace('\n', "\r\n").as_bytes()),
        false => file(path, text.as_bytes()),
    }
}

/// Keeps all of a folder out of git, whatever the game's own `.gitignore` says.
pub fn hide_from_git(folder: &Path) -> io::Result<()> {
    if_changed(&folder.join(".gitignore"), b"*\n").map(drop)
}

/// What a user can do about a failed write.
pub fn advice(error: &io::Error) -> &'static str {
    match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "make room on the disk, and run again",
        _ => "make it and its folder writable, close any program that holds it, and run again",
    }
}

fn write(path: &Path, contents: &[u8], is_durable: bool) -> io::Result<()> {
    let path = dunce::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let old = fs::metadata(&path).ok();
    match &old {
        // Renaming would replace a device or a pipe too.
        Some(old) if !old.is_file() => return Err(io::Error::other("it is not a plain file")),
        Some(old) if old.permissions().readonly() => {
            let kind = ErrorKind::PermissionDenied;
            return Err(io::Error::new(kind, "the file is read-only"));
        }
        _ => {}
    }
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    sweep(folder);
    let attempt = || {
        // Made like any new file, since a temporary file's own permissions are private.
        let (mut file, draft) = (tempfile::Builder::new().prefix(DRAFT))
            .make_in(folder, |path| File::create_new(path))?
            .into_parts();
        file.write_all(contents)?;
        if let Some(old) = &old {
            inherit(&file, old)?;
            // Or a power cut could leave the new name on an empty file, with the old one gone.
            if is_durable {
                file.sync_data()?;
            }
        }
        drop(file);
        // Unlike `persist`, this replaces a file that another program has open on Windows.
        fs::rename(&draft, &path)
    };
    for round in 0..ATTEMPTS - 1 {
        match attempt() {
            Err(error) if may_pass(&error) => thread::sleep(FIRST_PAUSE * (1 << round)),
            result => return result,
        }
    }
    attempt()
}

/// Another run may have swept the draft away. On Windows, a virus scanner or an editor holds a file
/// for a moment, which gives "access denied" or "sharing violation".
fn may_pass(error: &io::Error) -> bool {
    error.kind() == ErrorKind::NotFound
        || (cfg!(windows) && matches!(error.raw_os_error(), Some(5 | 32)))
}

fn inherit(file: &File, old: &Metadata) -> io::Result<()> {
    // Only root, as in a container, may give a file away, and only root needs to.
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(file, Some(old.uid()), Some(old.gid()));
    }
    file.set_permissions(old.permissions())
}

/// Deletes the drafts that interrupted runs left, before this process first writes to a folder.
fn sweep(folder: &Path) {
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    let mut swept = SWEPT.lock().unwrap_or_else(PoisonError::into_inner);
    if !swept.insert(folder.to_owned()) {
        return;
    }
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(DRAFT) {
            let _ = fs::remove_file(entry.path());
        }
    }
}
