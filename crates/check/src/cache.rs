//! Results kept between runs, in `.conductor/` beside the project file.
//!
//! Each section is one file, which starts with a checksum and the identity of the build that wrote
//! it. What a section holds is keyed by content, never by date, so it can be stale but not wrong.

use std::{
    fs,
    hash::Hash,
    io,
    path::{Path, PathBuf},
    sync::Mutex,
};

use conductor_project::save;
use serde::{Serialize, de::DeserializeOwned};
use xxhash_rust::xxh3::{Xxh3, xxh3_128};

/// In the project folder.
pub const FOLDER: &str = ".conductor";

pub struct Cache {
    /// `None` when caching is off.
    project_file: Option<PathBuf>,
    build: [u8; 16],
    note: Mutex<Option<String>>,
}

pub fn key_of(value: impl Hash) -> u128 {
    let mut hasher = Xxh3::new();
    value.hash(&mut hasher);
    hasher.digest128()
}

impl Cache {
    /// `build` tells this build of Conductor from every other. With none, nothing is cached.
    pub fn new(project_file: &Path, build: Option<&str>) -> Self {
        Self {
            project_file: build.map(|_| project_file.to_owned()),
            build: key_of(build).to_le_bytes(),
            note: Mutex::new(None),
        }
    }

    /// What went wrong, if anything. A cache that fails only costs time.
    pub fn take_note(&self) -> Option<String> {
        self.note.lock().ok()?.take()
    }

    pub fn load<T: DeserializeOwned>(&self, section: &str) -> Option<T> {
        let bytes = fs::read(self.path(section)?).ok()?;
        let sound = (bytes.split_first_chunk())
            .filter(|(sum, rest)| u128::from_le_bytes(**sum) == xxh3_128(rest));
        let Some((_, rest)) = sound else {
            self.set_note(format!(
                "The cache in {FOLDER}/ was corrupt, and was not used."
            ));
            return None;
        };
        postcard::from_bytes(rest.strip_prefix(&self.build)?).ok()
    }

    pub fn save<T: Serialize>(&self, section: &str, value: &T) {
        let Some(path) = self.path(section) else {
            return;
        };
        if let Err(error) = self.write(&path, value) {
            self.set_note(format!(
                "The cache in {FOLDER}/ could not be saved: {error}."
            ));
        }
    }

    fn write<T: Serialize>(&self, path: &Path, value: &T) -> io::Result<()> {
        save::hide_from_git(&path.with_file_name(""))?;
        let header = [[0; 16], self.build].concat();
        let mut bytes = postcard::to_extend(value, header).map_err(io::Error::other)?;
        let (sum, rest) = bytes.split_at_mut(16);
        sum.copy_from_slice(&xxh3_128(rest).to_le_bytes());
        save::disposable(path, &bytes)
    }

    fn path(&self, section: &str) -> Option<PathBuf> {
        let project_file = self.project_file.as_ref()?;
        let name = project_file.file_stem()?.to_string_lossy();
        let folder = project_file.with_file_name(FOLDER).join("cache");
        Some(folder.join(format!("{name}.{section}")))
    }

    fn set_note(&self, note: String) {
        if let Ok(mut slot) = self.note.lock() {
            slot.get_or_insert(note);
        }
    }
}
