//! What `rbx_reflection_database` adds: the classes, properties and enum items that `@rbxts/types`
//! hides, and Roblox's own word on tags.

use conductor_api::{Api, ClassTag, Member, MemberKind, MemberTag};
use rbx_reflection::{ClassTag as Tag, DataType, PropertyDescriptor, PropertyTag, Scriptability};

/// Adds classes and enums, without members.
pub fn declare(api: &mut Api) {
    // `get` would prefer a database that the user has installed, and the model must not vary.
    let database = rbx_reflection_database::get_bundled();
    api.roblox_version = format!("{}.{}", database.version[0], database.version[1]);

    for (name, descriptor) in &database.classes {
        let class = api.classes.entry(name.to_string()).or_default();
        class.superclass = descriptor.superclass.map(String::from);
        let has = |tag| descriptor.tags.contains(&tag);
        let tags = [
            (ClassTag::Creatable, !has(Tag::NotCreatable)),
            (ClassTag::Deprecated, has(Tag::Deprecated)),
            (ClassTag::NotReplicated, has(Tag::NotReplicated)),
            (ClassTag::Service, has(Tag::Service)),
        ];
        class.tags = tags.iter().filter(|it| it.1).map(|it| it.0).collect();
    }
    for (name, descriptor) in &database.enums {
        let description = api.enums.entry(name.to_string()).or_default();
        for (item, value) in &descriptor.items {
            description.renamed.remove(*item);
            description.items.insert(item.to_string(), *value);
        }
    }
}

pub fn add_properties(api: &mut Api) {
    for (name, descriptor) in &rbx_reflection_database::get_bundled().classes {
        let members = &mut api.classes.entry(name.to_string()).or_default().members;
        for (name, property) in &descriptor.properties {
            if is_scriptable(property) {
                members.entry(name.to_string()).or_insert_with(|| {
                    Member::new(MemberKind::Property(luau_type(&property.data_type)))
                });
            }
            let Some(member) = members.get_mut(*name) else {
                continue;
            };
            member
                .tags
                .extend(property.tags.iter().filter_map(|tag| match tag {
                    PropertyTag::Deprecated => Some(MemberTag::Deprecated),
                    PropertyTag::NotReplicated => Some(MemberTag::NotReplicated),
                    PropertyTag::ReadOnly => Some(MemberTag::ReadOnly),
                    _ => None,
                }));
        }
    }
}

/// `Custom` marks what Rojo's plugin reaches through methods, such as `Tags`.
fn is_scriptable(property: &PropertyDescriptor) -> bool {
    !property.tags.contains(&PropertyTag::NotScriptable)
        && matches!(
            property.scriptability,
            Scriptability::Read | Scriptability::ReadWrite | Scriptability::Write
        )
}

fn luau_type(data_type: &DataType) -> String {
    if let DataType::Enum(name) = data_type {
        return format!("Enum.{name}");
    }
    let name = format!("{:?}", data_type.ty());
    match name.as_str() {
        "Bool" => "boolean",
        "Float32" | "Float64" | "Int32" | "Int64" => "number",
        "BinaryString" | "ContentId" | "SharedString" | "String" => "string",
        "Color3uint8" => "Color3",
        "OptionalCFrame" => "CFrame?",
        "Ref" => "Instance",
        "NetAssetRef" | "UniqueId" => "any",
        datatype => datatype,
    }
    .into()
}
