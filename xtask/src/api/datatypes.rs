//! Datatypes, libraries and globals, from the handwritten part of `@rbxts/types`.

use conductor_api::{Api, Datatype, Members};

use super::{
    members,
    translate::Translator,
    typescript::{Declarations, Field, Type},
};

/// Luau's analyzer knows these already, and better than TypeScript can say.
const BUILT_INTO_LUAU: [&str; 5] = ["buffer", "gcinfo", "require", "type", "vector"];

/// The libraries that Roblox adds, or adds to.
const LIBRARIES: [&str; 3] = ["debug", "task", "utf8"];

/// TypeScript has no operator overloading, so the package declares these as methods.
const OPERATORS: [&str; 5] = ["add", "sub", "mul", "div", "idiv"];

/// Adds the datatypes, without members: whatever is nominal, or has a `typeof` name.
pub fn declare(api: &mut Api, file: &Declarations) {
    let checkable = file.interfaces.get("CheckableTypes");
    let checkable = checkable.into_iter().flat_map(|it| &it.fields);
    let nominal = file.interfaces.values().flat_map(|it| &it.fields);
    let nominal = nominal.filter_map(|field| field.name.strip_prefix(members::NOMINAL));
    for name in checkable.map(|field| field.name.as_str()).chain(nominal) {
        if !api.classes.contains_key(name) && !BUILT_INTO_LUAU.contains(&name) {
            api.datatypes.insert(name.into(), Datatype::default());
        }
    }
}

pub fn add_members(api: &mut Api, translator: &Translator, file: &Declarations) {
    for (name, datatype) in &mut api.datatypes {
        let Some(interface) = file.interfaces.get(name) else {
            continue;
        };
        datatype.members =
            members::read(&translator.within(&interface.generics), &interface.fields);
        for operator in OPERATORS {
            if let Some(member) = datatype.members.remove(operator) {
                datatype.members.insert(format!("__{operator}"), member);
            }
        }
    }
}

pub fn add_globals(
    api: &mut Api,
    translator: &Translator,
    roblox: &Declarations,
    lua: &Declarations,
) {
    let mut globals = Vec::new();
    for value in &roblox.values {
        if let Some(members) = constructors(translator, roblox, value) {
            api.libraries.insert(value.name.clone(), members);
        } else if !BUILT_INTO_LUAU.contains(&value.name.as_str()) {
            globals.push(value.clone());
        }
    }
    api.globals = members::read(translator, &globals);

    for (name, namespace) in roblox.namespaces.iter().chain(&lua.namespaces) {
        if LIBRARIES.contains(&name.as_str()) {
            let library = api.libraries.entry(name.clone()).or_default();
            library.extend(members::read(translator, &namespace.values));
        }
    }
}

/// The members of a global such as `Vector3`, whose type is `Vector3Constructor`.
fn constructors(translator: &Translator, file: &Declarations, value: &Field) -> Option<Members> {
    match translator.resolve(&value.ty) {
        Type::Named(name, _) if name.ends_with("Constructor") => Some(members::read(
            translator,
            &file.interfaces.get(name)?.fields,
        )),
        Type::Constructor(function) => {
            let new = Field {
                name: "new".into(),
                ty: Type::Function(function.clone()),
                ..value.clone()
            };
            Some(members::read(translator, &[new]))
        }
        _ => None,
    }
}
