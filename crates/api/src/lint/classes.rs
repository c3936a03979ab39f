//! What selene needs to know about classes.

use std::collections::BTreeMap;

use selene_lib::standard_library::{
    Argument, ArgumentType, Field, Required, RobloxClass, StandardLibrary,
};

use super::field::{deprecation, function, held_class, member_field, optional, struct_field};
use crate::{Api, ClassTag, MemberKind};

/// Describes `class`, and every class that one of its properties leads to.
pub fn add_struct(library: &mut StandardLibrary, api: &Api, class: &str) {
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

/// Limits `Instance.new` and `game:GetService` to the names that they accept.
pub fn add_class_name_checks(library: &mut StandardLibrary, api: &Api) {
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

/// What selene checks the properties and events of Roact and React elements against.
pub fn roblox_classes(api: &Api) -> BTreeMap<String, RobloxClass> {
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
