//! HttpService's JSON, GUIDs and URL encoding. It makes no request.

use std::{ffi::c_void, fmt::Write};

use mlua::{Lua, Table, Value};
use serde_json::Value as Json;

use super::Behaviour;
use crate::{Call, InstanceId, Outcome, Raise};

/// Encoding recurses once for each level.
const NESTING: usize = 300;

pub const BEHAVIOURS: &[Behaviour] = &[Behaviour {
    methods: &[
        ("GenerateGUID", generate_guid),
        ("JSONDecode", |call, _| {
            let json = serde_json::from_str(&call.text(1)?).map_err(|_| "Can't parse JSON")?;
            call.give(decode(call.engine.lua(), json)?)
        }),
        ("JSONEncode", |call, _| {
            let mut text = String::new();
            encode(call, &call.value(1)?, &mut text, &mut Vec::new())?;
            call.give(text)
        }),
        ("UrlEncode", url_encode),
    ],
    ..Behaviour::of("HttpService")
}];

fn generate_guid(call: Call, _: InstanceId) -> Outcome {
    let random = call.engine.chance.borrow_mut().u128(..);
    // Version 4, variant 1.
    let mut guid = format!(
        "{:032X}",
        random & !(0xF << 76 | 0b11 << 62) | 4 << 76 | 0b10 << 62
    );
    for at in [20, 16, 12, 8] {
        guid.insert(at, '-');
    }
    let is_wrapped = call.is_nil(1) || call.is_truthy(1);
    call.give(if is_wrapped {
        format!("{{{guid}}}")
    } else {
        guid
    })
}

fn url_encode(call: Call, _: InstanceId) -> Outcome {
    let bytes = call.stack.bytes(call.slot(1));
    let mut text = String::new();
    for byte in bytes.ok_or_else(|| call.miscast(1, "string"))? {
        let _ = match byte.is_ascii_alphanumeric() {
            true => text.write_char(char::from(*byte)),
            false => write!(text, "%{byte:02X}"),
        };
    }
    call.give(text)
}

fn decode(lua: &Lua, json: Json) -> mlua::Result<Value> {
    Ok(match json {
        Json::Null => Value::Nil,
        Json::Bool(value) => Value::Boolean(value),
        Json::Number(number) => number.as_f64().map_or(Value::Nil, Value::Number),
        Json::String(text) => Value::String(lua.create_string(text)?),
        Json::Array(items) => {
            let table = lua.create_table_with_capacity(items.len(), 0)?;
            for (item, index) in items.into_iter().zip(1..) {
                table.raw_set(index, decode(lua, item)?)?;
            }
            Value::Table(table)
        }
        Json::Object(fields) => {
            let table = lua.create_table()?;
            for (key, value) in fields {
                table.raw_set(key, decode(lua, value)?)?;
            }
            Value::Table(table)
        }
    })
}

/// `open` holds the tables that are being encoded.
fn encode(
    call: Call,
    value: &Value,
    out: &mut String,
    open: &mut Vec<*const c_void>,
) -> Result<(), Raise> {
    match value {
        Value::Number(number) if !number.is_finite() => {
            return Err(call.engine.not_simulated("JSON for NaN or an infinity"));
        }
        Value::Buffer(_) => return Err(call.engine.not_simulated("JSON for a buffer")),
        Value::Boolean(_) | Value::Integer(_) | Value::Number(_) => *out += &call.to_text(value),
        Value::String(text) => {
            let text = text.to_str().map_err(|_| "Can't convert to JSON")?;
            *out += &Json::from(&*text).to_string();
        }
        Value::Table(table) if open.contains(&table.to_pointer()) => {
            Err("tables cannot be cyclic")?
        }
        Value::Table(_) if open.len() > NESTING => Err("Can't convert to JSON")?,
        Value::Table(table) => {
            call.engine.heed_limits()?;
            open.push(table.to_pointer());
            encode_table(call, table, out, open)?;
            open.pop();
        }
        _ => *out += "null",
    }
    Ok(())
}

fn encode_table(
    call: Call,
    table: &Table,
    out: &mut String,
    open: &mut Vec<*const c_void>,
) -> Result<(), Raise> {
    let is_array = table.is_empty() || !table.raw_get::<Value>(1)?.is_nil();
    let entries: mlua::Result<Vec<(Value, Value)>> = match is_array {
        true => (1..=table.raw_len())
            .map(|at| Ok((Value::Nil, table.raw_get(at)?)))
            .collect(),
        false => table.pairs().collect(),
    };
    out.push(if is_array { '[' } else { '{' });
    for (index, (key, value)) in entries?.iter().enumerate() {
        if index > 0 {
            out.push(',');
        }
        if !is_array {
            *out += &Json::from(call.to_text(key)).to_string();
            out.push(':');
        }
        encode(call, value, out, open)?;
    }
    out.push(if is_array { ']' } else { '}' });
    Ok(())
}
