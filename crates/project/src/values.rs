//! The properties and attributes that project, meta and JSON model files assign, one at a time.

use conductor_diagnostic::{Diagnostic, Location};
use jsonc_parser::ast::{Object, Value};
use librojo::ProjectNode;
use serde_json::{Value as Json, json};

use crate::{jsonc::JsonFile, project_file::refusal};

pub struct Assigned {
    location: Location,
    /// From `$properties` or `$attributes` down to the value.
    keys: Vec<String>,
    value: Json,
    /// `None` when it follows from another file.
    class: Option<String>,
}

/// Each value of an object. The `Attributes` property is an object of values itself.
pub fn list(
    file: &JsonFile,
    values: &Object,
    outer: &[String],
    class: Option<&str>,
) -> Vec<Assigned> {
    let mut found = Vec::new();
    for entry in &values.properties {
        let keys = [outer, &[entry.name.as_str().to_owned()]].concat();
        match &entry.value {
            Value::Object(inner) if entry.name.as_str() == "Attributes" => {
                found.extend(list(file, inner, &keys, class));
            }
            value => found.push(Assigned {
                location: file.locate(&entry.name),
                keys,
                value: value.clone().into(),
                class: class.map(str::to_owned),
            }),
        }
    }
    found
}

impl Assigned {
    /// Hands this value alone to Rojo. A property of an unknown class is only checked for its form.
    pub fn resolve(&self) -> Result<(), String> {
        let alone = self
            .keys
            .iter()
            .rfold(self.value.clone(), |json, key| json!({ key: json }));
        let node: ProjectNode =
            serde_json::from_value(alone).map_err(|_| "its value has no form that Rojo knows")?;
        let attributes = node
            .attributes
            .into_values()
            .map(|value| value.resolve_unambiguous());
        let properties = (node.properties.into_iter())
            .filter_map(|(name, value)| Some(value.resolve(self.class.as_deref()?, &name)));
        let failure = attributes.chain(properties).find_map(Result::err);
        failure.map_or(Ok(()), |error| Err(format!("{error:#}")))
    }

    /// Whether this is a property that [`Self::resolve`] cannot judge, and Rojo's error names it.
    pub fn is_named_in(&self, cause: &str) -> bool {
        self.class.is_none() && cause.split([' ', '.']).any(|word| word == self.keys[1])
    }

    pub fn remove_from(&self, instance: &mut Json) {
        let (outer, name) = self.keys.split_at(self.keys.len() - 1);
        if let Json::Object(group) = outer.iter().fold(instance, |json, key| &mut json[key]) {
            group.remove(&name[0]);
        }
    }

    pub fn refusal(self, why: &str) -> Diagnostic {
        refusal(self.location, &self.keys[self.keys.len() - 1], why)
    }
}

/// The key that Rojo's error about a meta or JSON model file is due to.
pub fn culprit(file: &JsonFile, instance: &Value, cause: &str) -> Option<Diagnostic> {
    let instance = instance.as_object()?;
    let class = instance
        .get_string("className")
        .or(instance.get_string("ClassName"));
    let class = class.map(|class| class.value.as_ref());
    instance.properties.iter().find_map(|entry| {
        let key = entry.name.as_str();
        let expected = match (key, &entry.value) {
            ("properties" | "Properties" | "attributes", Value::Object(values)) => {
                let group = format!("${}", key.to_ascii_lowercase());
                return list(file, values, &[group], class)
                    .into_iter()
                    .find_map(|value| {
                        let named = || value.is_named_in(cause).then(|| cause.to_owned());
                        let why = value.resolve().err().or_else(named)?;
                        Some(value.refusal(&why))
                    });
            }
            ("children" | "Children", Value::Array(children)) => {
                return children
                    .elements
                    .iter()
                    .find_map(|child| culprit(file, child, cause));
            }
            ("ignoreUnknownInstances", Value::BooleanLit(_) | Value::NullKeyword(_)) => {
                return None;
            }
            (
                "id" | "name" | "Name" | "className" | "ClassName",
                Value::StringLit(_) | Value::NullKeyword(_),
            ) => return None,
            ("properties" | "Properties" | "attributes", _) => "an object",
            ("children" | "Children", _) => "an array",
            ("ignoreUnknownInstances", _) => "true or false",
            ("id" | "name" | "Name" | "className" | "ClassName", _) => "a string",
            _ => return None,
        };
        Some(refusal(
            file.locate(&entry.name),
            key,
            &format!("it must be {expected}"),
        ))
    })
}
