//! Lays the model out with one member on each line, so that a diff reads as a list of changes.

use anyhow::Result;
use conductor_api::Api;
use serde_json::Value;

pub fn render(api: &Api) -> Result<String> {
    let mut value = serde_json::to_value(api)?;
    normalise(&mut value);
    let mut text = String::new();
    write(&value, 0, &mut text);
    Ok(text + "\n")
}

/// Drops the fields that reading fills in by default, and fixes the order of the rest.
fn normalise(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(normalise),
        Value::Object(fields) => {
            fields.retain(|key, field| match field {
                Value::Null => false,
                // The one empty list that says something: an event without parameters.
                Value::Array(items) => !items.is_empty() || key == "event",
                Value::Object(inner) => !inner.is_empty() || !key.starts_with(char::is_lowercase),
                _ => true,
            });
            fields.values_mut().for_each(normalise);
            // Another crate in the build may have turned on serde_json's `preserve_order`.
            fields.sort_keys();
        }
        _ => {}
    }
}

fn write(value: &Value, depth: usize, text: &mut String) {
    let is_member = value.get("kind").is_some();
    let Some(fields) = value.as_object().filter(|it| !it.is_empty() && !is_member) else {
        return text.push_str(&value.to_string());
    };
    let indent = "\t".repeat(depth);
    for (index, (key, field)) in fields.iter().enumerate() {
        let opening = if index == 0 { '{' } else { ',' };
        text.push_str(&format!("{opening}\n{indent}\t{}: ", Value::from(&**key)));
        write(field, depth + 1, text);
    }
    text.push_str(&format!("\n{indent}}}"));
}
