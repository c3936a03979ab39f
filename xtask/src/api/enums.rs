//! Enums, from `@rbxts/types`.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use conductor_api::Enum;

use super::typescript::{Declarations, Interface, Type};

/// Each enum is a namespace with an interface per item, and a constant per name of an item.
pub fn read(file: &Declarations) -> Result<BTreeMap<String, Enum>> {
    let root = file.namespaces.get("Enum").context("no namespace Enum")?;
    let mut enums = BTreeMap::new();
    for (name, namespace) in &root.namespaces {
        let mut description = Enum::default();
        for (item, interface) in &namespace.interfaces {
            let value = value(interface).with_context(|| format!("{name}.{item} has no value"))?;
            description.items.insert(item.clone(), value);
        }
        for constant in &namespace.values {
            if let Type::Named(item, _) = &constant.ty
                && !description.items.contains_key(&constant.name)
            {
                description
                    .renamed
                    .insert(constant.name.clone(), item.clone());
            }
        }
        enums.insert(name.clone(), description);
    }
    Ok(enums)
}

fn value(item: &Interface) -> Option<u32> {
    let field = item.fields.iter().find(|field| field.name == "Value")?;
    match &field.ty {
        Type::Number(text) => text.parse().ok(),
        _ => None,
    }
}
