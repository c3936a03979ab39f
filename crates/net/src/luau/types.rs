//! The Luau types of a schema's values and of the module's methods.

use rustc_hash::FxHashMap;

use super::code::{key, quoted, table};
use crate::{
    api::{Method, Signature, Value},
    model::{Declaration, Field, Schema, Type, TypeId},
};

/// A longer type with no name gets one, as each use would repeat it.
const LONGEST_UNNAMED: usize = 240;

/// Luau's parser refuses a union of 1,000, and its checker is slow well before. A wider enum is a
/// `string`, or a table of anything.
const WIDEST_UNION: usize = 512;

pub struct Types<'a> {
    schema: &'a Schema,
    /// Those of the declaration that is being written.
    parameters: &'a [String],
    known: FxHashMap<(TypeId, &'a [String]), String>,
    pub aliases: Vec<String>,
}

impl<'a> Types<'a> {
    pub fn new(schema: &'a Schema) -> Self {
        Self {
            schema,
            parameters: &[],
            known: FxHashMap::default(),
            aliases: Vec::new(),
        }
    }

    pub fn declare(&mut self, declaration: &'a Declaration) {
        self.parameters = &declaration.parameters;
        let body = match self.schema.types.reference(declaration.body) {
            Some(_) => self.name(declaration.body),
            None => self.spell(declaration.body),
        };
        let name = generic(&declaration.type_name, self.parameters);
        self.aliases.push(format!("export type {name} = {body}"));
        self.parameters = &[];
    }

    fn name(&mut self, ty: TypeId) -> String {
        if let Some(text) = self.known.get(&(ty, self.parameters)) {
            return text.clone();
        }
        let schema = self.schema;
        let mut text = match schema.types.reference(ty) {
            Some(it) => {
                let arguments: Vec<_> = it.arguments.iter().map(|it| self.name(*it)).collect();
                generic(&schema.declarations[it.declaration].type_name, &arguments)
            }
            None => self.spell(ty),
        };
        if text.len() > LONGEST_UNNAMED {
            let name = generic(&format!("Net__Type{}", self.aliases.len()), self.parameters);
            self.aliases.push(format!("type {name} = {text}"));
            text = name;
        }
        self.known.insert((ty, self.parameters), text.clone());
        text
    }

    fn spell(&mut self, ty: TypeId) -> String {
        let schema = self.schema;
        match &schema.types[ty] {
            Type::Boolean => "boolean".into(),
            Type::Number { .. } => "number".into(),
            Type::String { .. } => "string".into(),
            Type::Buffer { .. } => "buffer".into(),
            Type::Vector { .. } => "Vector3".into(),
            Type::CFrame { .. } => "CFrame".into(),
            Type::Color3 => "Color3".into(),
            Type::BrickColor => "BrickColor".into(),
            Type::DateTime | Type::DateTimeMillis => "DateTime".into(),
            Type::Instance { class } => class.as_deref().unwrap_or("Instance").into(),
            Type::Unknown => "any".into(),
            Type::Optional(inner) => match self.name(*inner) {
                text if text.contains('|') => format!("({text})?"),
                text => text + "?",
            },
            Type::Array { item, .. } => format!("{{ {} }}", self.name(*item)),
            Type::Map { key, value, .. } => {
                format!("{{ [{}]: {} }}", self.name(*key), self.name(*value))
            }
            Type::Set(flags) => table(
                &flags
                    .iter()
                    .map(|it| key(it) + ": boolean")
                    .collect::<Vec<_>>(),
            ),
            Type::Enum(members) if members.len() > WIDEST_UNION => "string".into(),
            Type::Enum(members) => union(members.iter().map(|it| quoted(it))),
            Type::Tagged { variants, .. } if variants.len() > WIDEST_UNION => {
                "{ [string]: any }".into()
            }
            Type::Tagged { tag, variants } => union(variants.iter().map(|variant| {
                let tag = format!("{}: {}", key(tag), quoted(&variant.name));
                self.fields(Some(tag), &variant.fields)
            })),
            Type::Struct(fields) => self.fields(None, fields),
            Type::Parameter(index) => self.parameters[*index].clone(),
        }
    }

    fn fields(&mut self, tag: Option<String>, fields: &[Field]) -> String {
        let fields = fields
            .iter()
            .map(|it| format!("{}: {}", key(&it.name), self.name(it.ty)));
        table(&tag.into_iter().chain(fields).collect::<Vec<_>>())
    }

    pub fn object(&mut self, methods: &[Method]) -> String {
        let method = |it: &Method| format!("{}: {}", key(it.name), self.signature(&it.signature));
        table(&methods.iter().map(method).collect::<Vec<_>>())
    }

    pub fn signature(&mut self, signature: &Signature) -> String {
        self.function(signature, "()")
    }

    fn function(
        &mut self,
        Signature {
            parameters,
            returns,
        }: &Signature,
        nothing: &str,
    ) -> String {
        let parameters: Vec<_> = (parameters.iter())
            .map(|it| match &it.value {
                // What a listener returns is ignored.
                Value::Callback(callback) => {
                    format!("{}: {}", it.name, self.function(callback, "...any"))
                }
                value => format!("{}: {}", it.name, self.value(value)),
            })
            .collect();
        let returns = match self.values(returns)[..] {
            [] => nothing.to_owned(),
            [ref only] if !only.contains(['|', '(']) => only.clone(),
            ref several => format!("({})", several.join(", ")),
        };
        format!("({}) -> {returns}", parameters.join(", "))
    }

    fn values(&mut self, values: &[Value]) -> Vec<String> {
        values.iter().map(|value| self.value(value)).collect()
    }

    fn value(&mut self, value: &Value) -> String {
        match value {
            Value::Data(ty) => self.name(*ty),
            Value::Player => "Player".into(),
            Value::Players => "{ Player }".into(),
            Value::Number => "number".into(),
            Value::String => "string".into(),
            Value::OptionalString => "string?".into(),
            Value::Buffer => "buffer".into(),
            Value::Callback(signature) => self.signature(signature),
            Value::Iterator(values) => format!("() -> ({})", self.values(values).join(", ")),
            Value::Future(values) => generic(
                "Future.Future",
                &[vec!["boolean".into()], self.values(values)].concat(),
            ),
            Value::Promise(values) => format!("Net__Promise<{}>", self.values(values).join(", ")),
        }
    }
}

fn generic(name: &str, arguments: &[String]) -> String {
    match arguments {
        [] => name.to_owned(),
        _ => format!("{name}<{}>", arguments.join(", ")),
    }
}

fn union(options: impl Iterator<Item = String>) -> String {
    options.collect::<Vec<_>>().join(" | ")
}
