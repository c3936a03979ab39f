//! Which files belong to packages, and which packages are not installed.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use conductor_diagnostic::Location;

use crate::{disk, paths};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Manager {
    Wally,
    Pesde,
    Npm,
    Yarn,
    Git,
    Conductor,
}

impl Manager {
    pub fn install_command(self) -> &'static str {
        match self {
            Self::Conductor => "conductor install",
            Self::Wally => "wally install",
            Self::Pesde => "pesde install",
            Self::Npm => "npm install",
            Self::Yarn => "yarn install",
            Self::Git => "git submodule update --init --recursive",
        }
    }
}

#[derive(Debug)]
pub struct MissingPackage {
    pub manager: Manager,
    /// The folder or link module that is not there.
    pub path: String,
    /// The `$path` or the manifest that asks for it.
    pub location: Location,
}

/// Wally's folders, and the section of `wally.toml` that fills each.
pub const WALLY_FOLDERS: [(&str, &str); 3] = [
    ("Packages", "dependencies"),
    ("ServerPackages", "server-dependencies"),
    ("DevPackages", "dev-dependencies"),
];
pub const PESDE_FOLDERS: [&str; 4] = [
    "roblox_packages",
    "roblox_server_packages",
    "luau_packages",
    "lune_packages",
];
/// Folder names that only a package manager uses.
const STORES: [&str; 4] = ["_Index", ".pesde", "node_modules", ".conductor"];

pub struct Packages {
    root: PathBuf,
    submodules: Vec<String>,
    /// Folders of link modules.
    link_folders: BTreeSet<String>,
    pub missing: Vec<MissingPackage>,
    /// Folders that are there, and that an install would add to.
    pub incomplete: BTreeSet<String>,
}

impl Packages {
    pub fn new(root: &Path) -> Self {
        Self {
            root: root.to_owned(),
            submodules: submodules(root),
            link_folders: BTreeSet::new(),
            missing: Vec::new(),
            incomplete: BTreeSet::new(),
        }
    }

    pub fn contains(&self, path: &str) -> bool {
        let mut folders = self.submodules.iter().chain(&self.link_folders);
        folders.any(|folder| paths::is_within(path, folder))
            || (path.split('/')).any(|part| STORES.contains(&part) || PESDE_FOLDERS.contains(&part))
    }

    /// Whether installing packages would create `path`, which is not on the disk.
    pub fn note_missing_path(&mut self, path: &Path, location: &Location) -> bool {
        let manager = path.ancestors().find_map(|folder| self.installer(folder));
        if let Some(manager) = manager {
            self.note_missing(manager, path, location.clone());
        }
        manager.is_some()
    }

    /// Looks for what a mounted folder lacks. `holds` tells whether it has an entry of some name.
    pub fn note_folder(&mut self, path: &Path, is_empty: bool, holds: impl Fn(&str) -> bool) {
        let name = path.file_name().unwrap_or_default();
        let wally = WALLY_FOLDERS.iter().find(|(folder, _)| name == *folder);
        if !is_empty && wally.is_none() && !holds("_Index") && !holds("wally.toml") {
            return;
        }
        let path = paths::normalize(path);
        let relative = paths::relative(&self.root, &path);
        if self.contains(paths::folder_of(&relative)) {
            return;
        }
        let parent = path.parent().unwrap_or(&path);
        let listed = wally.map_or(Vec::new(), |(_, section)| wally_names(parent, section));
        if holds("_Index") || !listed.is_empty() {
            self.link_folders.insert(relative.clone());
        }
        let mut lacking: Vec<(Manager, PathBuf)> = Vec::new();
        if is_empty {
            lacking.extend(self.installer(&path).map(|manager| (manager, path.clone())));
        } else {
            let is_linked =
                |name: &&String| holds(&format!("{name}.lua")) || holds(&format!("{name}.luau"));
            let links = listed.iter().filter(|name| !is_linked(name));
            lacking.extend(links.map(|name| (Manager::Wally, path.join(name))));
        }
        for (folder, section) in WALLY_FOLDERS {
            if holds("wally.toml") && !holds(folder) && !wally_names(&path, section).is_empty() {
                lacking.push((Manager::Wally, path.join(folder)));
            }
        }
        for (manager, lacked) in lacking {
            self.incomplete.insert(relative.clone());
            self.note_missing(manager, &lacked, Location::file(&relative));
        }
    }

    fn note_missing(&mut self, manager: Manager, path: &Path, location: Location) {
        let path = paths::relative(&self.root, path);
        self.missing.push(MissingPackage {
            manager,
            path,
            location,
        });
    }

    /// The tool that would fill `folder`, when it is absent or empty.
    fn installer(&self, folder: &Path) -> Option<Manager> {
        if folder
            .read_dir()
            .is_ok_and(|mut entries| entries.next().is_some())
        {
            return None;
        }
        let (parent, name) = (folder.parent()?, folder.file_name()?.to_str()?);
        let beside = |manifest| parent.join(manifest).is_file();
        if let Some((_, section)) = WALLY_FOLDERS.iter().find(|(folder, _)| *folder == name)
            && !wally_names(parent, section).is_empty()
        {
            Some(Manager::Wally)
        } else if parent.ends_with(".conductor") {
            Some(Manager::Conductor)
        } else if PESDE_FOLDERS.contains(&name) && beside("pesde.toml") {
            Some(Manager::Pesde)
        } else if name == "node_modules" && beside("package.json") {
            Some(if beside("yarn.lock") {
                Manager::Yarn
            } else {
                Manager::Npm
            })
        } else {
            let relative = paths::relative(&self.root, folder);
            self.submodules.contains(&relative).then_some(Manager::Git)
        }
    }
}

/// The dependencies in one section of a folder's `wally.toml`. A broken one is Wally's to report.
fn wally_names(folder: &Path, section: &str) -> Vec<String> {
    let text = disk::read_text(&folder.join("wally.toml")).ok().flatten();
    let manifest = text.and_then(|text| text.parse::<toml::Table>().ok());
    let names = manifest
        .as_ref()
        .and_then(|all| all.get(section)?.as_table());
    names.map_or(Vec::new(), |names| names.keys().cloned().collect())
}

fn submodules(root: &Path) -> Vec<String> {
    let Some(file) = disk::find_settings(root, &[".gitmodules"]) else {
        return Vec::new();
    };
    let text = disk::read_text(&file).ok().flatten().unwrap_or_default();
    text.lines()
        .filter_map(|line| line.split_once('='))
        .filter(|(key, _)| key.trim() == "path")
        .map(|(_, path)| file.with_file_name("").join(path.trim().trim_matches('"')))
        .map(|path| paths::relative(root, &path))
        .collect()
}
