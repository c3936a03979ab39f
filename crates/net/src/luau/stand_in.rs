//! Blank values of the right types, which a call returns outside a running game.

use super::code::{key, number, quoted, table};
use crate::model::{Field, Schema, Type, TypeId};

/// A larger value is left empty from here on.
const MOST_VALUES: usize = 200;

/// A Luau function that returns them.
pub fn function(schema: &Schema, types: &[TypeId]) -> String {
    if types.is_empty() {
        return "ignore".to_owned();
    }
    let mut left = MOST_VALUES;
    let values: Vec<_> = types
        .iter()
        .map(|it| blank(schema, *it, &mut left))
        .collect();
    let values = values.join(", ").replace('\n', "\n\t");
    format!("function(): ...any\n\treturn {values}\nend")
}

fn blank(schema: &Schema, ty: TypeId, left: &mut usize) -> String {
    let mut record = |tag: Option<String>, fields: &[Field]| {
        let fields = &fields[..fields.len().min(*left)];
        *left -= fields.len();
        let field = |it: &Field| format!("{} = {}", key(&it.name), blank(schema, it.ty, left));
        table(
            &tag.into_iter()
                .chain(fields.iter().map(field))
                .collect::<Vec<_>>(),
        )
    };
    match &schema.types[ty] {
        Type::Boolean => "false".into(),
        Type::Number { range, .. } => number(range.map_or(0.0, |it| 0f64.clamp(it.min, it.max))),
        Type::String { .. } => "\"\"".into(),
        Type::Buffer { .. } => "buffer.create(0)".into(),
        Type::Vector { .. } => "Vector3.zero".into(),
        Type::CFrame { .. } => "CFrame.identity".into(),
        Type::Color3 => "Color3.new()".into(),
        Type::BrickColor => "BrickColor.Gray()".into(),
        Type::DateTime | Type::DateTimeMillis => "DateTime.fromUnixTimestamp(0)".into(),
        Type::Instance { .. } | Type::Unknown | Type::Optional(_) | Type::Parameter(_) => {
            "nil".into()
        }
        Type::Array { .. } | Type::Map { .. } => "{}".into(),
        Type::Set(flags) => {
            let flags = flags.iter().take(MOST_VALUES);
            table(&flags.map(|it| key(it) + " = false").collect::<Vec<_>>())
        }
        Type::Enum(members) => quoted(&members[0]),
        Type::Tagged { tag, variants } => {
            let tag = format!("{} = {}", key(tag), quoted(&variants[0].name));
            record(Some(tag), &variants[0].fields)
        }
        Type::Struct(fields) => record(None, fields),
    }
}
