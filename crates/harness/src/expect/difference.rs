//! How two values differ, as lines that a person can read.

use std::{collections::HashSet, ffi::c_void};

use conductor_engine::Call;
use mlua::{Table, Value};

const DIFFERENCES_SHOWN: usize = 20;
const ENTRIES_SHOWN: usize = 5;
const LEVELS_SHOWN: usize = 2;
const CHARACTERS_SHOWN: usize = 200;

/// Tables are compared by their own entries, whatever their metatables, and all else by `==`.
pub fn differences(call: Call, expected: &Value, actual: &Value) -> mlua::Result<Vec<String>> {
    // Each step is the index of the one before it, and a key. Only a difference spells its path.
    let mut steps: Vec<(Option<usize>, String)> = Vec::new();
    let mut pending = vec![(None, expected.clone(), actual.clone())];
    let mut seen: HashSet<(*const c_void, *const c_void)> = HashSet::new();
    let (mut lines, mut count) = (Vec::new(), 0);
    while let Some((step, expected, actual)) = pending.pop() {
        match (&expected, &actual) {
            _ if call.are_equal(&expected, &actual) => {}
            (Value::Table(a), Value::Table(b)) => {
                if seen.insert((a.to_pointer(), b.to_pointer())) {
                    for key in keys(call, &[a, b])?.into_iter().rev() {
                        steps.push((step, accessor(call, &key)));
                        pending.push((Some(steps.len() - 1), a.raw_get(&key)?, b.raw_get(&key)?));
                    }
                }
            }
            _ => {
                count += 1;
                if count <= DIFFERENCES_SHOWN {
                    let path = std::iter::successors(step, |at| steps[*at].0);
                    let path: Vec<_> = path.map(|at| steps[at].1.as_str()).collect();
                    let path: String = path.into_iter().rev().collect();
                    let (expected, actual) = (show(call, &expected), show(call, &actual));
                    lines.push(format!("at {path}: expected {expected}, got {actual}"));
                }
            }
        }
    }
    lines.extend(
        (count > DIFFERENCES_SHOWN).then(|| format!("and {} more", count - DIFFERENCES_SHOWN)),
    );
    Ok(lines)
}

/// The keys that any of the tables has: numbers in order, and then the others by their text.
fn keys(call: Call, tables: &[&Table]) -> mlua::Result<Vec<Value>> {
    let mut keys = Vec::new();
    for (index, table) in tables.iter().enumerate() {
        for pair in table.pairs::<Value, Value>() {
            let (key, _) = pair?;
            let has_key = |table: &&Table| table.raw_get(&key).is_ok_and(|it: Value| !it.is_nil());
            if !tables[..index].iter().any(has_key) {
                keys.push(key);
            }
        }
    }
    keys.sort_by_cached_key(|key| match key {
        Value::Integer(index) => Ok(*index),
        other => Err(accessor(call, other)),
    });
    Ok(keys)
}

fn accessor(call: Call, key: &Value) -> String {
    let is_name = |text: &String| {
        text.starts_with(|it: char| !it.is_ascii_digit())
            && text
                .chars()
                .all(|it| it.is_ascii_alphanumeric() || it == '_')
    };
    match key
        .as_string()
        .map(|text| text.to_string_lossy())
        .filter(is_name)
    {
        Some(name) => format!(".{name}"),
        None => format!("[{}]", show_to_depth(call, key, 0)),
    }
}

pub fn show(call: Call, value: &Value) -> String {
    show_to_depth(call, value, LEVELS_SHOWN)
}

fn show_to_depth(call: Call, value: &Value, levels: usize) -> String {
    let has_text = |table: &Table| {
        (table.metatable())
            .is_some_and(|it| it.raw_get("__tostring").is_ok_and(|it: Value| !it.is_nil()))
    };
    let text = match value {
        Value::String(text) => format!("{:?}", text.to_string_lossy()),
        Value::Table(table) if !has_text(table) => {
            show_table(call, table, levels).unwrap_or_default()
        }
        Value::Function(_) | Value::Thread(_) | Value::Buffer(_) => {
            format!("a {}", value.type_name())
        }
        Value::UserData(_) | Value::Vector(_) => {
            format!("{}({})", call.type_of(value), call.to_text(value))
        }
        _ => call.to_text(value),
    };
    match text.char_indices().nth(CHARACTERS_SHOWN) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

fn show_table(call: Call, table: &Table, levels: usize) -> mlua::Result<String> {
    if table.is_empty() || levels == 0 {
        return Ok(if table.is_empty() { "{}" } else { "{…}" }.to_owned());
    }
    let (keys, mut entries) = (keys(call, &[table])?, Vec::new());
    for (key, position) in keys.iter().take(ENTRIES_SHOWN).zip(1..) {
        let value = show_to_depth(call, &table.raw_get(key)?, levels - 1);
        entries.push(match key.as_integer() == Some(position) {
            true => value,
            false => format!("{} = {value}", accessor(call, key).trim_start_matches('.')),
        });
    }
    entries.extend((keys.len() > ENTRIES_SHOWN).then(|| "…".to_owned()));
    Ok(format!("{{ {} }}", entries.join(", ")))
}
