//! `.luaurc` files: each applies to the scripts in and under its folder, the nearest last.

use std::{
    collections::{BTreeMap, HashMap},
    path::Path,
    sync::Arc,
};

use conductor_diagnostic::{Diagnostic, Location};
use serde::Deserialize;

use crate::{BAD_CONFIG, disk, jsonc::JsonFile, paths};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    NoCheck,
    #[default]
    NonStrict,
    Strict,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct LuauSettings {
    pub mode: Mode,
    pub globals: Vec<String>,
    /// When false, type errors are warnings.
    pub type_errors: bool,
    /// Lower-case names, and paths relative to the project folder.
    pub aliases: BTreeMap<String, String>,
}

impl Default for LuauSettings {
    fn default() -> Self {
        Self {
            mode: Mode::default(),
            globals: Vec::new(),
            type_errors: true,
            aliases: BTreeMap::new(),
        }
    }
}

/// Reads each folder's file once.
pub struct Luaurcs<'a> {
    root: &'a Path,
    by_folder: HashMap<&'a Path, Arc<LuauSettings>>,
    pub faults: Vec<Diagnostic>,
}

impl<'a> Luaurcs<'a> {
    pub fn new(root: &'a Path) -> Self {
        Self {
            root,
            by_folder: HashMap::new(),
            faults: Vec::new(),
        }
    }

    /// The settings for the file or folder at the absolute `path`, from the folders above it.
    pub fn above(&mut self, path: &'a Path) -> Arc<LuauSettings> {
        let Some(folder) = path.parent() else {
            return Arc::default();
        };
        if let Some(known) = self.by_folder.get(folder) {
            return known.clone();
        }
        let mut settings = self.above(folder);
        let file = folder.join(".luaurc");
        let read = disk::read_text(&file).transpose();
        if let Some(text) = read {
            let name = paths::relative(self.root, &file);
            match text {
                Ok(text) => self.apply(&JsonFile::new(&name, &text), Arc::make_mut(&mut settings)),
                Err(error) => self.refuse(Location::file(name), format!("cannot read it: {error}")),
            }
        }
        self.by_folder.insert(folder, settings.clone());
        settings
    }

    fn apply(&mut self, file: &JsonFile, settings: &mut LuauSettings) {
        let entries = match file.parse_object() {
            Ok(entries) => entries,
            Err(_) if file.text.trim().is_empty() => return,
            Err(fault) => return self.refuse(fault.location, fault.message),
        };
        for entry in entries {
            let (key, value) = (entry.name.as_str(), entry.value.clone().into());
            let applied = match key {
                "languageMode" => serde_json::from_value(value).map(|mode| settings.mode = mode),
                "typeErrors" => serde_json::from_value(value).map(|on| settings.type_errors = on),
                "globals" => serde_json::from_value::<Vec<String>>(value)
                    .map(|names| settings.globals.extend(names)),
                "aliases" => serde_json::from_value::<BTreeMap<String, String>>(value).map(|all| {
                    for (name, path) in all {
                        let path = paths::join(paths::folder_of(file.path), &path);
                        settings.aliases.insert(name.to_ascii_lowercase(), path);
                    }
                }),
                "lint" | "lintErrors" | "$schema" => Ok(()),
                _ => Err(serde::de::Error::custom("it has no such key")),
            };
            if let Err(error) = applied {
                let message = format!("Luau refuses the key `{key}`: {error}");
                self.refuse(file.locate(&entry.name), message);
            }
        }
    }

    fn refuse(&mut self, location: Location, message: String) {
        let help = "a .luaurc holds languageMode (nocheck, nonstrict or strict), aliases, \
                    globals, typeErrors, lint and lintErrors";
        let fault = Diagnostic::error(BAD_CONFIG, location, message).help(help);
        self.faults.push(fault);
    }
}
