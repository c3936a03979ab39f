//! Every path under `Enum`.

use std::collections::BTreeMap;

use selene_lib::standard_library::{ArgumentType, Deprecated, Field};

use super::field::{function, optional, struct_field};
use crate::Api;

pub fn enum_fields(api: &Api) -> BTreeMap<String, Field> {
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
