//! Changes to a project that bring in what it leaves out: specs, or a world. They are made in memory.

use std::{collections::BTreeSet, path::PathBuf};

use serde_json::{Value as Json, json};

use crate::paths;

/// An ignore glob that holds one of these is there to keep specs or stories out of a build.
const SPEC_WORDS: [&str; 4] = ["spec", "stories", "story", "test"];

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Amendment {
    /// Drops the ignore globs that hide specs and stories.
    pub admits_specs: bool,
    /// Files and folders to add to ReplicatedStorage, relative to the project folder.
    pub mounts: Vec<String>,
    /// The folder of packages that a library is put among, as its users will put it.
    pub packages: Option<String>,
    /// A saved place, whose world is added to what the project builds.
    pub place: Option<PathBuf>,
    /// Without a place: empty folders to add, by their full names.
    pub stand_ins: BTreeSet<String>,
    /// A path that is missing gets no stand-in, so that Rojo makes of it what it would on the disk.
    pub is_final: bool,
}

impl Amendment {
    /// The amended project, if anything changes. `outermost` is the name of its folder, for the
    /// project that is not inside another.
    pub(crate) fn apply(&self, project: &Json, outermost: Option<&str>) -> Option<String> {
        let mut amended = project.clone();
        let globs = amended.get_mut("globIgnorePaths");
        if let Some(globs) = globs.and_then(Json::as_array_mut) {
            globs.retain(|glob| {
                let glob = glob.as_str().unwrap_or_default().to_lowercase();
                !(self.admits_specs && SPEC_WORDS.iter().any(|word| glob.contains(word)))
            });
        }
        if let Some(folder) = outermost
            && (self.packages.is_some() || !self.mounts.is_empty())
        {
            self.mount(&mut amended, folder);
        }
        (amended != *project).then(|| format!("{amended:#}"))
    }

    fn mount(&self, project: &mut Json, folder: &str) {
        if project["tree"]["$className"] != "DataModel" {
            let name = project["name"].as_str().unwrap_or(folder).to_owned();
            let mut holder = json!({ name: project["tree"].take() });
            if let Some(packages) = &self.packages {
                holder["$path"] = packages.as_str().into();
                holder = json!({ paths::name_of(packages): holder });
            }
            project["tree"] = json!({ "$className": "DataModel", "ReplicatedStorage": holder });
        }
        let storage = &mut project["tree"]["ReplicatedStorage"];
        for path in &self.mounts {
            let name = paths::name_of(path);
            let name = (name.strip_suffix(".luau").or(name.strip_suffix(".lua"))).unwrap_or(name);
            // A name that is taken gives way to the whole path, which no other can have.
            let is_free = storage.get(name).is_none() && !name.starts_with('$');
            let name = if is_free { name } else { &format!("./{path}") };
            storage[name] = json!({ "$path": path });
        }
    }
}
