//! The model as selene's standard library.

mod classes;
mod enums;
mod field;

use selene_lib::standard_library::{
    ArgumentType, Field, FieldKind, PropertyWritability, StandardLibrary,
};

use crate::{Api, api};
use classes::{add_class_name_checks, add_struct, roblox_classes};
use enums::enum_fields;
use field::{function, member_field, optional, struct_field};

/// The globals that hold an instance. selene takes `script` for a `Script`, whatever the file.
const INSTANCE_GLOBALS: [(&str, &str); 4] = [
    ("game", "DataModel"),
    ("plugin", "Plugin"),
    ("script", "Script"),
    ("workspace", "Workspace"),
];

/// Luau's own functions that are newer than selene's base, each with its number of parameters.
const NEWER_FUNCTIONS: [(&str, usize); 6] = [
    ("buffer.readbits", 3),
    ("buffer.writebits", 4),
    ("math.isfinite", 1),
    ("math.isinf", 1),
    ("math.isnan", 1),
    ("vector.lerp", 3),
];

/// Luau's own constants that are newer than selene's base.
const NEWER_CONSTANTS: [&str; 5] = ["math.e", "math.nan", "math.phi", "math.sqrt2", "math.tau"];

/// selene's built-in Roblox base, completed with the pinned API.
pub fn lint_library() -> StandardLibrary {
    let api = api();
    let mut library = StandardLibrary::roblox_base();
    for (global, class) in INSTANCE_GLOBALS {
        add_struct(&mut library, api, class);
        library.globals.insert(global.into(), struct_field(class));
    }
    add_missing_globals(&mut library, api);
    add_newer_luau(&mut library);
    add_class_name_checks(&mut library, api);
    library.globals.append(&mut enum_fields(api));
    library.roblox_classes = roblox_classes(api);
    library
}

/// Adds what Roblox has gained since selene's base was written.
fn add_missing_globals(library: &mut StandardLibrary, api: &Api) {
    let in_libraries = api.libraries.iter().flat_map(|(table, members)| {
        members
            .iter()
            .map(move |(name, member)| (format!("{table}.{name}"), member))
    });
    let globals = api.globals.iter().map(|(name, it)| (name.clone(), it));
    for (path, member) in globals.chain(in_libraries) {
        library
            .globals
            .entry(path)
            .or_insert_with(|| member_field(api, member));
    }
}

fn add_newer_luau(library: &mut StandardLibrary) {
    let functions = NEWER_FUNCTIONS.map(|(path, count)| {
        (
            path,
            function(vec![optional(ArgumentType::Any); count], false, false),
        )
    });
    let constants =
        NEWER_CONSTANTS.map(|path| (path, FieldKind::Property(PropertyWritability::ReadOnly)));
    for (path, kind) in functions.into_iter().chain(constants) {
        library
            .globals
            .insert(path.into(), Field::from_field_kind(kind));
    }
}
