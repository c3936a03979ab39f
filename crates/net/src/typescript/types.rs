//! Types and signatures in TypeScript.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::names::{angled, key, quoted, safe};
use crate::{
    api::{Signature, Value},
    model::{Declaration, Field, Schema, Type, TypeId},
};

pub struct Printer<'a> {
    schema: &'a Schema,
    /// Of the declaration that is being printed.
    parameters: &'a [String],
    /// The schema's own names, which hide any global type of the same name.
    declared: Rc<FxHashSet<&'a str>>,
}

impl<'a> Printer<'a> {
    pub fn new(schema: &'a Schema) -> Self {
        let names = schema.declarations.iter().flat_map(|it| {
            let parameters = it.parameters.iter().map(String::as_str);
            parameters.chain([it.name.last()])
        });
        Self {
            schema,
            parameters: &[],
            declared: Rc::new(names.collect()),
        }
    }

    pub fn within(&self, declaration: &'a Declaration) -> Self {
        Self {
            schema: self.schema,
            parameters: &declaration.parameters,
            declared: self.declared.clone(),
        }
    }

    fn global(&self, name: &str) -> String {
        let prefix = if self.declared.contains(name) {
            "globalThis."
        } else {
            ""
        };
        format!("{prefix}{name}")
    }

    pub fn ty(&self, id: TypeId) -> String {
        let types = &self.schema.types;
        if let Some(reference) = types.reference(id) {
            let name = safe(&self.schema.declarations[reference.declaration].type_name);
            return name + &angled(reference.arguments.iter().map(|it| self.ty(*it)).collect());
        }
        match &types[id] {
            Type::Boolean => "boolean".to_owned(),
            Type::Number { .. } => "number".to_owned(),
            Type::String { .. } => "string".to_owned(),
            Type::Unknown => "unknown".to_owned(),
            Type::Buffer { .. } => "buffer".to_owned(),
            Type::Vector { .. } => self.global("Vector3"),
            Type::CFrame { .. } => "CFrame".to_owned(),
            Type::Color3 => "Color3".to_owned(),
            Type::BrickColor => "BrickColor".to_owned(),
            Type::DateTime | Type::DateTimeMillis => "DateTime".to_owned(),
            Type::Instance { class } => self.global(class.as_deref().unwrap_or("Instance")),
            Type::Optional(inner) => format!("{} | undefined", self.ty(*inner)),
            Type::Array { item, .. } => {
                let is_union = matches!(
                    types[*item],
                    Type::Optional(_) | Type::Enum(_) | Type::Tagged { .. }
                );
                match is_union && types.reference(*item).is_none() {
                    true => format!("({})[]", self.ty(*item)),
                    false => format!("{}[]", self.ty(*item)),
                }
            }
            Type::Map { key, value, .. } => {
                self.global("Map") + &angled(vec![self.ty(*key), self.ty(*value)])
            }
            Type::Set(flags) => object(flags.iter().map(|flag| format!("{}: boolean", key(flag)))),
            Type::Enum(members) => join(members.iter().map(|it| quoted(it)), " | "),
            Type::Tagged { tag, variants } => {
                let variants = variants.iter().map(|variant| {
                    let tag = format!("{}: {}", key(tag), quoted(&variant.name));
                    object(
                        [tag]
                            .into_iter()
                            .chain(variant.fields.iter().map(|it| self.field(it))),
                    )
                });
                join(variants, " | ")
            }
            Type::Struct(fields) => object(fields.iter().map(|it| self.field(it))),
            Type::Parameter(index) => safe(&self.parameters[*index]),
        }
    }

    fn field(&self, field: &Field) -> String {
        let is_optional = matches!(self.schema.types[field.ty], Type::Optional(_));
        format!(
            "{}{}: {}",
            key(&field.name),
            if is_optional { "?" } else { "" },
            self.ty(field.ty)
        )
    }

    /// An arrow, since roblox-ts would call a method with a colon.
    pub fn signature(&self, signature: &Signature) -> String {
        let parameters = signature
            .parameters
            .iter()
            .map(|it| format!("{}: {}", it.name, self.value(&it.value)));
        format!(
            "({}) => {}",
            join(parameters, ", "),
            self.returned(&signature.returns)
        )
    }

    fn returned(&self, values: &[Value]) -> String {
        match values {
            [] => "void".to_owned(),
            [value] => self.value(value),
            _ => self.tuple(values),
        }
    }

    fn tuple(&self, values: &[Value]) -> String {
        format!(
            "{}<[{}]>",
            self.global("LuaTuple"),
            join(values.iter().map(|it| self.value(it)), ", ")
        )
    }

    fn value(&self, value: &Value) -> String {
        match value {
            Value::Data(id) => self.ty(*id),
            Value::Player => self.global("Player"),
            Value::Players => self.global("Player") + "[]",
            Value::Number => "number".to_owned(),
            Value::String => "string".to_owned(),
            Value::OptionalString => "string | undefined".to_owned(),
            Value::Buffer => "buffer".to_owned(),
            Value::Callback(signature) => self.signature(signature),
            Value::Iterator(step) => {
                format!("{}<{}>", self.global("IterableFunction"), self.tuple(step))
            }
            Value::Promise(values) => {
                format!("{}<{}>", self.global("Promise"), self.returned(values))
            }
            // roblox-ts has no global Future. `Future.Try` gives what `pcall` would.
            Value::Future(values) => {
                let success = ["true".to_owned()]
                    .into_iter()
                    .chain(values.iter().map(|it| self.value(it)));
                let result = format!("[{}] | [false, unknown]", join(success, ", "));
                object(
                    [
                        format!("Await(): {}<{result}>", self.global("LuaTuple")),
                        format!("After(callback: (...result: {result}) => void): void"),
                        "IsComplete(): boolean".to_owned(),
                    ]
                    .into_iter(),
                )
            }
        }
    }
}

fn join(parts: impl Iterator<Item = String>, separator: &str) -> String {
    parts.collect::<Vec<_>>().join(separator)
}

fn object(members: impl Iterator<Item = String>) -> String {
    match join(members, "; ") {
        none if none.is_empty() => "{}".to_owned(),
        members => format!("{{ {members} }}"),
    }
}
