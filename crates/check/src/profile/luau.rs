//! The two modules that give each side its types.

use conductor_model::{ProfileField, Shape, Writer};
use serde_json::{Value, json};

pub const SERVER_MARK: &str = "-- The server's fields, generated from ProfileTemplate by `conductor check --fix`. Do not edit.";
pub const CLIENT_MARK: &str = "-- The client's profile, generated from ProfileTemplate by `conductor check --fix`. Do not edit.";

const SERVER_HEAD: &str = r#"local ServerScriptService = game:GetService("ServerScriptService")

local Data = require(ServerScriptService.Conductor.Data)"#;
const CLIENT_HEAD: &str = r#"local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Mirror = require(ReplicatedStorage.Conductor.Mirror)"#;

/// How a type is written for a field, and for a group, given its name in `Data` and its table.
struct Style {
    field: fn(&ProfileField) -> String,
    group: fn(&[&ProfileField], usize, String) -> String,
}

const PLAIN: Style = Style {
    field: |field| field.shape.to_string(),
    group: |_, _, table| table,
};

const HANDLES: Style = Style {
    field: |field| match &field.shape {
        Shape::List(item) => format!("Data.List<{item}>"),
        Shape::Map(item) => format!("Data.Map<{item}>"),
        shape => format!("Data.Field<{shape}>"),
    },
    ..PLAIN
};

const VIEWS: Style = Style {
    field: |field| match &field.shape {
        shape if field.writer == Writer::Player => format!("Mirror.Setting<{shape}>"),
        shape @ Shape::List(item) => format!("Mirror.Collection<{shape}, number, {item}>"),
        shape @ Shape::Map(item) => format!("Mirror.Collection<{shape}, string, {item}>"),
        shape => format!("Mirror.View<{shape}>"),
    },
    group: |fields, depth, table| match depth {
        0 => format!("Mirror.View<Data> & {table}"),
        _ => format!("Mirror.View<{}> & {table}", type_of(fields, depth, &PLAIN)),
    },
};

/// The type of the group that holds `fields`, whose names start at `depth` in their paths.
fn type_of(fields: &[&ProfileField], depth: usize, style: &Style) -> String {
    let indent = "\t".repeat(depth);
    let mut table = "{\n".to_owned();
    for members in fields.chunk_by(|a, b| a.path[depth] == b.path[depth]) {
        let first = members[0];
        let written = match first.path.len() == depth + 1 {
            true => (style.field)(first),
            false => type_of(members, depth + 1, style),
        };
        table += &format!("{indent}\t{}: {written},\n", first.path[depth]);
    }
    (style.group)(fields, depth, table + &indent + "}")
}

/// Keys are names, and strings have nothing that JSON and Luau escape differently.
fn literal(value: &Value) -> String {
    let parts: Vec<String> = match value {
        // A union's members differ in type, and Luau takes the first for the type of all.
        Value::Array(items) if !items.iter().all(Value::is_string) => {
            items.iter().map(|it| literal(it) + " :: any").collect()
        }
        Value::Array(items) => items.iter().map(literal).collect(),
        Value::Object(keys) => keys
            .iter()
            .map(|(key, it)| format!("{key} = {}", literal(it)))
            .collect(),
        Value::Number(number) => return number.as_f64().unwrap_or_default().to_string(),
        plain => return plain.to_string(),
    };
    format!("{{ {} }}", parts.join(", "))
}

fn module(mark: &str, head: &str, body: &str) -> String {
    format!("--!strict\n{mark}\n-- stylua: ignore start\n\n{head}\n\n{body}\n")
}

pub fn server(fields: &[ProfileField]) -> String {
    let row = |field: &ProfileField| {
        let mark = match field.writer {
            Writer::Player => ", isSetting = true",
            _ if field.is_private => ", isPrivate = true",
            _ => "",
        };
        let (path, shape) = (literal(&json!(field.path)), literal(&json!(field.shape)));
        format!("\t{{ path = {path}, shape = {shape}{mark} }},\n")
    };
    let handles = type_of(&fields.iter().collect::<Vec<_>>(), 0, &HANDLES);
    let rows: String = fields.iter().map(row).collect();
    let body = format!(
        "export type Profile = {handles}\n\nlocal fields: {{ Data.Declared }} = {{\n{rows}}}\n\nreturn fields"
    );
    module(SERVER_MARK, SERVER_HEAD, &body)
}

pub fn client(fields: &[ProfileField]) -> String {
    let public: Vec<_> = fields.iter().filter(|it| !it.is_private).collect();
    let (data, views) = (type_of(&public, 0, &PLAIN), type_of(&public, 0, &VIEWS));
    let body = format!(
        "export type Data = {data}\n\nexport type Profile = {views}\n\nreturn Mirror.root :: Profile"
    );
    module(CLIENT_MARK, CLIENT_HEAD, &body)
}
