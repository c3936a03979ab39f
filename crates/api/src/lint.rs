//! The model as selene's standard library.

use std::collections::BTreeMap;

use selene_lib::standard_library::{
    Argument, ArgumentType, Deprecated, Field, FieldKind, FunctionBehavior, Observes,
    PropertyWritability, Required, RobloxClass, StandardLibrary,
};

use crate::{Api, ClassTag, Member, MemberKind, MemberTag, Signature, api};

/// The globals that hold an instance. selene takes `script` for a `Script`, whatever the file.
const INSTANCE_GLOBALS: [(&str, &str); 4] = [
    ("game", "DataModel"),
    ("plugin", "Plugin"),
    ("script", "Script"),
    ("workspace", "Workspace"),
];

/// selene's built-in Roblox base, completed with the pinned API.
pub fn lint_library() -> StandardLibrary {
    let api = api();
    let mut library = StandardLibrary::roblox_base();
    for (global, class) in INSTANCE_GLOBALS {
        add_struct(&mut library, api, class);
        library.globals.insert(global.into(), struct_field(class));
    }
    add_missing_globals(&mut library, api);
    add_class_name_checks(&mut library, api);
    library.globals.append(&mut enum_fields(api));
    library.roblox_classes = roblox_classes(api);
    library
}

/// Describes `class`, and every class that one of its properties leads to.
fn add_struct(library: &mut StandardLibrary, api: &Api, class: &str) {
    if library.structs.contains_key(class) {
        return;
    }
    // Any other name may be a child.
    let mut fields = BTreeMap::from([("*".to_owned(), struct_field("Instance"))]);
    let mut reached = Vec::new();
    for (name, member) in api.ancestry(class).flat_map(|(_, class)| &class.members) {
        reached.extend(held_class(api, member));
        fields
            .entry(name.clone())
            .or_insert_with(|| member_field(api, member));
    }
    library.structs.insert(class.into(), fields);
    for class in reached {
        add_struct(library, api, class);
    }
}

fn held_class<'a>(api: &Api, member: &'a Member) -> Option<&'a str> {
    let MemberKind::Property(ty) = &member.kind else {
        return None;
    };
    Some(ty.trim_end_matches('?')).filter(|class| api.classes.contains_key(*class))
}

fn member_field(api: &Api, member: &Member) -> Field {
    let writability = if member.tags.contains(&MemberTag::ReadOnly) {
        PropertyWritability::ReadOnly
    } else {
        PropertyWritability::OverrideFields
    };
    let field_kind = match &member.kind {
        MemberKind::Property(ty) => match held_class(api, member) {
            Some(class) => FieldKind::Struct(class.into()),
            None if ty == "number" || ty == "boolean" => FieldKind::Property(writability),
            // selene allows nothing after a plain property, so `script.Name:lower()` would fail.
            None => FieldKind::Any,
        },
        MemberKind::Method(overloads) => function(loose_arguments(overloads), true, false),
        MemberKind::Function(overloads) => function(loose_arguments(overloads), false, false),
        MemberKind::Event(_) => FieldKind::Struct("Event".into()),
        MemberKind::Callback(_) => FieldKind::Property(writability),
    };
    let deprecated = member.tags.contains(&MemberTag::Deprecated).then(|| {
        deprecation(match &member.replacement {
            Some(replacement) => format!("use {replacement} instead"),
            None => "Roblox has deprecated this member".into(),
        })
    });
    Field {
        field_kind,
        deprecated,
    }
}

/// Limits only the count of arguments: their types are the type checker's business.
fn loose_arguments(overloads: &[Signature]) -> Vec<Argument> {
    let mut parameters = overloads.iter().flat_map(|overload| &overload.parameters);
    if parameters.any(|parameter| parameter.is_variadic()) {
        return vec![optional(ArgumentType::Vararg)];
    }
    let most = overloads.iter().map(|it| it.parameters.len()).max();
    vec![optional(ArgumentType::Any); most.unwrap_or_default()]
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
        if let Some(class) = held_class(api, member) {
            add_struct(library, api, class);
        }
        library
            .globals
            .entry(path)
            .or_insert_with(|| member_field(api, member));
    }
}

/// Limits `Instance.new` and `game:GetService` to the names that they accept.
fn add_class_name_checks(library: &mut StandardLibrary, api: &Api) {
    let class_name = |tag| Argument {
        required: Required::Required(None),
        ..optional(ArgumentType::Constant(
            api.classes_tagged(tag).map(String::from).collect(),
        ))
    };
    let parent = Argument {
        deprecated: Some(deprecation("set Parent after the other properties".into())),
        ..optional(ArgumentType::Display("Instance".into()))
    };
    let new = function(vec![class_name(ClassTag::Creatable), parent], false, true);
    library
        .globals
        .insert("Instance.new".into(), Field::from_field_kind(new));

    let get_service = function(vec![class_name(ClassTag::Service)], true, true);
    let game = library.structs.entry("DataModel".into()).or_default();
    game.insert("GetService".into(), Field::from_field_kind(get_service));
}

fn enum_fields(api: &Api) -> BTreeMap<String, Field> {
    let methods = [
        ("GetEnumItems", vec![]),
        ("FromName", vec![optional(ArgumentType::String)]),
        ("FromValue", vec![optional(ArgumentType::Number)]),
    ];
    let mut fields = Vec::new();
    for (name, description) in &api.enums {
        let path = |key: &str| ["Enum", name, key].join(".");
        for (method, arguments) in &methods {
            let method_kind = function(arguments.clone(), true, true);
            fields.push((path(method), Field::from_field_kind(method_kind)));
        }
        for item in description.items.keys() {
            fields.push((path(item), struct_field("EnumItem")));
        }
        for (old, new) in &description.renamed {
            let deprecated = Deprecated {
                message: format!("this item is now named {new}"),
                replace: vec![path(new)],
            };
            let field = struct_field("EnumItem").with_deprecated(Some(deprecated));
            fields.push((path(old), field));
        }
    }
    fields.into_iter().collect()
}

/// What selene checks the properties and events of Roact and React elements against.
fn roblox_classes(api: &Api) -> BTreeMap<String, RobloxClass> {
    let classes = api.classes.iter().map(|(name, class)| {
        let names = |wanted: fn(&MemberKind) -> bool| {
            let members = class.members.iter().filter(|(_, it)| wanted(&it.kind));
            members.map(|(name, _)| name.clone()).collect()
        };
        let class = RobloxClass {
            superclass: class.superclass.clone().unwrap_or_default(),
            events: names(|kind| matches!(kind, MemberKind::Event(_))),
            properties: names(|kind| matches!(kind, MemberKind::Property(_))),
        };
        (name.clone(), class)
    });
    classes.collect()
}

fn struct_field(name: &str) -> Field {
    Field::from_field_kind(FieldKind::Struct(name.into()))
}

fn function(arguments: Vec<Argument>, method: bool, must_use: bool) -> FieldKind {
    FieldKind::Function(FunctionBehavior {
        arguments,
        method,
        must_use,
    })
}

fn optional(argument_type: ArgumentType) -> Argument {
    Argument {
        required: Required::NotRequired,
        argument_type,
        observes: Observes::ReadWrite,
        deprecated: None,
    }
}

fn deprecation(message: String) -> Deprecated {
    Deprecated {
        message,
        replace: Vec::new(),
    }
}
