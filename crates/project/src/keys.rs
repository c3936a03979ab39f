//! The keys that Rojo knows in each of its files, and the search for others.

use jsonc_parser::ast::{ObjectProp, Value};

use crate::{UnknownKey, jsonc::JsonFile};

pub const PROJECT: &[&str] = &[
    "$schema",
    "name",
    "tree",
    "servePort",
    "servePlaceIds",
    "blockedPlaceIds",
    "placeId",
    "gameId",
    "serveAddress",
    "serveAllowedHosts",
    "emitLegacyScripts",
    "globIgnorePaths",
    "syncbackRules",
    "syncRules",
];
pub const NODE: &[&str] = &[
    "$className",
    "$id",
    "$properties",
    "$attributes",
    "$ignoreUnknownInstances",
    "$path",
];
pub const SYNC_RULE: &[&str] = &["pattern", "exclude", "use", "suffix"];
/// In `init.meta.json`.
pub const FOLDER_META: &[&str] = &[
    "className",
    "$schema",
    "id",
    "ignoreUnknownInstances",
    "properties",
    "attributes",
];
/// In `Name.meta.json`, which cannot change a class.
pub const FILE_META: &[&str] = FOLDER_META.split_at(1).1;
pub const MODEL: &[&str] = &[
    "$schema",
    "name",
    "Name",
    "className",
    "ClassName",
    "id",
    "children",
    "Children",
    "properties",
    "Properties",
    "attributes",
];

pub fn unknown_key(
    file: &JsonFile,
    entry: &ObjectProp,
    known: &'static [&'static str],
) -> Option<UnknownKey> {
    let key = entry.name.as_str();
    (!known.contains(&key)).then(|| UnknownKey {
        location: file.locate(&entry.name),
        key: key.to_owned(),
        known,
        refused: false,
    })
}

/// Unknown keys of an object, or of each object in an array, and of a JSON model's children.
pub fn find_unknown(
    file: &JsonFile,
    value: &Value,
    known: &'static [&'static str],
    found: &mut Vec<UnknownKey>,
) {
    match value {
        Value::Array(array) => {
            for element in &array.elements {
                find_unknown(file, element, known, found);
            }
        }
        Value::Object(object) => {
            for entry in &object.properties {
                found.extend(unknown_key(file, entry, known));
                if known == MODEL && matches!(entry.name.as_str(), "children" | "Children") {
                    find_unknown(file, &entry.value, known, found);
                }
            }
        }
        _ => {}
    }
}
