//! One project file, checked key by key.
//!
//! Rojo refuses a whole file over one bad value, without saying where it is. Here each value is
//! handed to Rojo's own types alone, so the bad one is named, left out, and the rest still builds.

use conductor_diagnostic::{Diagnostic, Location};
use jsonc_parser::ast::{ObjectProp, Value};
use librojo::{PathNode, Project, ProjectNode};
use serde_json::{Map, Value as Json, json};

use crate::{
    BAD_PROJECT, UnknownKey,
    jsonc::JsonFile,
    keys,
    values::{self, Assigned},
};

/// An empty folder that exists only in the mirror, beside each project file. Its parent does not
/// exist even there, so that no listing of the project's folder shows it.
pub const STAND_IN: &str = "<mirror>/<stand-in>";

/// A `$path`, and the instance names that lead to it from the project's root.
pub struct Mount {
    pub path: PathNode,
    pub location: Location,
    pub names: Vec<String>,
}

/// The part of a project file that Rojo accepts.
#[derive(Default)]
pub struct ProjectFile {
    pub text: String,
    pub json: Json,
    pub mounts: Vec<Mount>,
    /// Each with the instance names that lead to its instance.
    values: Vec<(Vec<String>, Assigned)>,
    pub ignore_globs: Vec<(String, Location)>,
    pub unknown_keys: Vec<UnknownKey>,
    pub faults: Vec<Diagnostic>,
}

impl ProjectFile {
    pub fn parse(file: &JsonFile) -> Result<Self, Box<Diagnostic>> {
        let mut project = Self::default();
        let mut top = Map::new();
        for entry in file.parse_object()? {
            let key = entry.name.as_str().to_owned();
            if let Some(unknown) = keys::unknown_key(file, &entry, keys::PROJECT) {
                let refused = true;
                project.unknown_keys.push(UnknownKey { refused, ..unknown });
            } else if key == "tree" {
                top.extend(
                    project
                        .node(file, &entry, &[], None)
                        .map(|tree| (key, tree)),
                );
            } else {
                top.extend(project.top_key(file, &entry).map(|value| (key, value)));
            }
        }
        if !top.contains_key("tree") {
            let fault = project.faults.pop().unwrap_or_else(|| {
                let message = "the key `tree` is missing";
                Diagnostic::error(BAD_PROJECT, Location::file(file.path), message)
                    .help("add a `tree` that describes the project's instances")
            });
            return Err(Box::new(fault));
        }
        project.json = top.into();
        file.text.clone_into(&mut project.text);
        Ok(project)
    }

    /// Takes the place of a file that could not be read.
    pub fn unreadable() -> Self {
        Self {
            json: json!({ "tree": { "$path": STAND_IN } }),
            ..Self::default()
        }
    }

    /// The object for the instance that `names` leads to.
    pub fn node_mut(&mut self, names: &[String]) -> &mut Json {
        let root = &mut self.json["tree"];
        names.iter().fold(root, |node, name| &mut node[name])
    }

    /// Makes the instance an empty folder that any children may be added to.
    pub fn stand_in(&mut self, names: &[String]) {
        self.node_mut(names)["$path"] = STAND_IN.into();
    }

    /// Leaves out the properties and attributes whose values Rojo cannot resolve, as faults. This
    /// loads Rojo's class database, which is why parsing does not do it.
    pub fn drop_unresolvable(&mut self) {
        for (names, value) in std::mem::take(&mut self.values) {
            match value.resolve() {
                Ok(()) => self.values.push((names, value)),
                Err(why) => self.drop_value(&names, value, &why),
            }
        }
    }

    /// Leaves out the key that an error of Rojo's is about, as a fault, if there is one.
    pub fn drop_cause_of(&mut self, error: &anyhow::Error) -> bool {
        let cause = error.root_cause().to_string();
        if error.to_string().starts_with("Unresolvable")
            && let Some(index) = self.values.iter().position(|it| it.1.is_named_in(&cause))
        {
            let (names, value) = self.values.remove(index);
            self.drop_value(&names, value, &cause);
            return true;
        }
        let is_named = |mount: &Mount| {
            let ending = format!("path: {}", mount.path.path().display());
            cause.trim_end().ends_with(&ending)
        };
        let Some(index) = self.mounts.iter().position(is_named) else {
            return false;
        };
        let mount = self.mounts.remove(index);
        let why = cause.lines().next().unwrap_or_default();
        self.faults.push(refusal(mount.location, "$path", why));
        self.stand_in(&mount.names);
        true
    }

    fn drop_value(&mut self, names: &[String], value: Assigned, why: &str) {
        value.remove_from(self.node_mut(names));
        self.faults.push(value.refusal(why));
    }

    fn top_key(&mut self, file: &JsonFile, entry: &ObjectProp) -> Option<Json> {
        let (key, value) = (entry.name.as_str(), Json::from(entry.value.clone()));
        if let Err(error) = serde_json::from_value::<Project>(json!({ "tree": {}, key: value })) {
            return self.refuse(file, entry, error);
        }
        match (key, &entry.value) {
            ("syncRules", rules) => {
                keys::find_unknown(file, rules, keys::SYNC_RULE, &mut self.unknown_keys);
            }
            ("globIgnorePaths", Value::Array(globs)) => {
                let globs = globs.elements.iter().filter_map(Value::as_string_lit);
                let located = globs.map(|glob| (glob.value.to_string(), file.locate(glob)));
                self.ignore_globs.extend(located);
            }
            _ => {}
        }
        Some(value)
    }

    fn node(
        &mut self,
        file: &JsonFile,
        instance: &ObjectProp,
        names: &[String],
        parent_class: Option<&str>,
    ) -> Option<Json> {
        let Value::Object(object) = &instance.value else {
            let reason = "an instance is an object, and Rojo's own keys start with `$`";
            return self.refuse(file, instance, reason);
        };
        let class = match object.get_string("$className") {
            Some(class) => Some(class.value.as_ref()),
            None if names.is_empty() => None,
            None => implied_class(instance.name.as_str(), parent_class),
        };
        let mut node = Map::new();
        for entry in &object.properties {
            let key = entry.name.as_str();
            let unknown = keys::unknown_key(file, entry, keys::NODE);
            let value = match (unknown, &entry.value) {
                (None, _) => self.node_key(file, entry, names, class),
                (Some(unknown), value) if key.starts_with('$') => {
                    let refused = value.as_object().is_none();
                    self.unknown_keys.push(UnknownKey { refused, ..unknown });
                    // Rojo takes such a key for a child's name, which works if it is a whole one.
                    let is_whole = value.as_object().is_some_and(|child| {
                        child.get("$className").or(child.get("$path")).is_some()
                    });
                    let names = [names, &[key.to_owned()]].concat();
                    is_whole
                        .then(|| self.node(file, entry, &names, class))
                        .flatten()
                }
                _ => self.node(file, entry, &[names, &[key.to_owned()]].concat(), class),
            };
            node.extend(value.map(|value| (key.to_owned(), value)));
        }
        if class.is_none() && !node.contains_key("$path") {
            if node.len() == object.properties.len() {
                self.refuse(file, instance, "it needs a `$className` or a `$path`");
            }
            node.insert("$path".to_owned(), STAND_IN.into());
            // Rojo would refuse each service under a root of any other class too.
            if names.is_empty() && node.keys().any(|key| conductor_api::is_service(key)) {
                node.insert("$className".to_owned(), "DataModel".into());
            }
        }
        Some(node.into())
    }

    /// The value of one of Rojo's own keys in an instance.
    fn node_key(
        &mut self,
        file: &JsonFile,
        entry: &ObjectProp,
        names: &[String],
        class: Option<&str>,
    ) -> Option<Json> {
        let key = entry.name.as_str();
        if let ("$properties" | "$attributes", Value::Object(values)) = (key, &entry.value) {
            let found = values::list(file, values, &[key.to_owned()], class);
            self.values
                .extend(found.into_iter().map(|value| (names.to_vec(), value)));
            return Some(entry.value.clone().into());
        }
        let json = Json::from(entry.value.clone());
        match serde_json::from_value::<ProjectNode>(json!({ key: json })) {
            Ok(node) => {
                self.mounts.extend(node.path.map(|path| Mount {
                    path,
                    location: file.locate(&entry.value),
                    names: names.to_vec(),
                }));
                Some(json)
            }
            Err(_) if key == "$path" => self.refuse(
                file,
                entry,
                "it must be a string, or { \"optional\": string }",
            ),
            Err(error) => self.refuse(file, entry, error),
        }
    }

    fn refuse(&mut self, file: &JsonFile, entry: &ObjectProp, why: impl ToString) -> Option<Json> {
        let fault = refusal(
            file.locate(&entry.name),
            entry.name.as_str(),
            &why.to_string(),
        );
        self.faults.push(fault);
        None
    }
}

pub fn refusal(location: Location, key: &str, why: &str) -> Diagnostic {
    let message = format!("Rojo refuses the key `{key}`: {why}");
    Diagnostic::error(BAD_PROJECT, location, message)
        .help("correct or remove it; until then Rojo can neither build nor serve this project")
        .subject(key)
}

/// The class that Rojo infers from a name. A parent whose class follows from its `$path` may be of
/// any class.
fn implied_class<'a>(name: &'a str, parent_class: Option<&str>) -> Option<&'a str> {
    let implied_under = match name {
        "StarterPlayerScripts" | "StarterCharacterScripts" => "StarterPlayer",
        "Terrain" => "Workspace",
        _ => "DataModel",
    };
    let is_service = || {
        conductor_api::is_service(name)
            || rbx_reflection_database::get_bundled()
                .classes
                .get(name)
                .is_some_and(|class| class.tags.contains(&rbx_reflection::ClassTag::Service))
    };
    let is_implied = match parent_class {
        None => implied_under != "DataModel" || conductor_api::is_service(name),
        Some(parent) => parent == implied_under && (parent != "DataModel" || is_service()),
    };
    is_implied.then_some(name)
}
