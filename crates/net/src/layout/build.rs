//! From types to their layouts. Each is laid out once, however often it is used.

use std::{rc::Rc, sync::Arc};

use rustc_hash::FxHashMap;

use super::{
    Content, Count, Dialect, Entry, Part, Record, Scalar, Shape,
    size::{head_of, measure},
    unsigned_for,
};
use crate::model::{Field, Schema, Type, TypeId};

const FLAGS_PER_NUMBER: usize = 32;

pub struct Layouts<'a> {
    schema: &'a Schema,
    known: FxHashMap<(TypeId, Style), Rc<Part>>,
    count: usize,
    /// The greatest weight of any part so far.
    pub(super) heaviest: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Style {
    Blocks(Dialect),
    /// Blink stores the entries of a map field after field, with no shared head.
    FieldByField,
}

impl<'a> Layouts<'a> {
    pub fn new(schema: &'a Schema) -> Self {
        Self {
            schema,
            known: FxHashMap::default(),
            count: 0,
            heaviest: 0,
        }
    }

    pub fn stored(&mut self, ty: TypeId) -> Rc<Part> {
        self.part(ty, Style::Blocks(Dialect::Stored))
    }

    /// A record whose fields are named as [`argument_names`](Self::argument_names) says.
    pub fn arguments(&mut self, types: &[TypeId]) -> Rc<Part> {
        let names = Self::argument_names(types.len()).into_iter().map(Arc::from);
        let fields = names.zip(types).map(|(name, &ty)| Field { name, ty });
        let record = self.record(&fields.collect::<Vec<_>>(), Style::Blocks(Dialect::Wire));
        self.finish(Shape::Record(record), None)
    }

    pub fn argument_names(count: usize) -> Vec<String> {
        match count {
            1 => vec!["value".to_owned()],
            _ => (1..=count).map(|index| format!("value{index}")).collect(),
        }
    }

    fn part(&mut self, ty: TypeId, style: Style) -> Rc<Part> {
        if let Some(part) = self.known.get(&(ty, style)) {
            return part.clone();
        }
        let schema = self.schema;
        let shape = match (style, &schema.types[ty]) {
            (Style::Blocks(dialect), ty) => self.shape(ty, dialect),
            (Style::FieldByField, Type::Struct(fields)) => {
                Shape::Record(self.record(fields, style))
            }
            (Style::FieldByField, _) => Shape::Apart(self.stored(ty)),
        };
        let reference = schema.types.reference(ty);
        let name = reference.map(|it| schema.declarations[it.declaration].name.dotted());
        let part = self.finish(shape, name);
        self.known.insert((ty, style), part.clone());
        part
    }

    fn shape(&mut self, ty: &Type, dialect: Dialect) -> Shape {
        let (style, is_wire) = (Style::Blocks(dialect), dialect == Dialect::Wire);
        let scalar = |format, range, finite| Scalar {
            format,
            range,
            finite,
        };
        match *ty {
            Type::Boolean => Shape::Boolean,
            Type::Number {
                format,
                range,
                finite,
            } => Shape::Number(scalar(format, range, finite)),
            Type::String { length, utf8 } => Shape::Text {
                count: Count::new(length),
                utf8,
            },
            Type::Buffer { length } => Shape::Buffer(Count::new(length)),
            Type::Vector {
                format,
                magnitude,
                finite,
            } => Shape::Vector(scalar(format, magnitude, finite)),
            Type::CFrame {
                position,
                rotation,
                finite,
            } => Shape::CFrame {
                position: scalar(if is_wire { position } else { rotation }, None, finite),
                rotation: if is_wire { rotation } else { position },
            },
            Type::Color3 => Shape::Color3,
            Type::BrickColor => Shape::BrickColor,
            Type::DateTime => Shape::DateTime { in_millis: false },
            Type::DateTimeMillis => Shape::DateTime { in_millis: true },
            Type::Instance { ref class } => Shape::Instance {
                class: class.clone(),
                optional: false,
            },
            Type::Unknown | Type::Parameter(_) => Shape::Unknown,
            Type::Optional(inner) => match &self.schema.types[inner] {
                Type::Instance { class } => Shape::Instance {
                    class: class.clone(),
                    optional: true,
                },
                _ => Shape::Optional(self.part(inner, style)),
            },
            Type::Array { item, length } if is_wire && self.is_boolean(item) => {
                Shape::Booleans(Count::new(length))
            }
            Type::Array { item, length } => {
                Shape::Array(Count::new(length), self.part(item, style))
            }
            Type::Map { key, value, length } => {
                let style = if is_wire { style } else { Style::FieldByField };
                let (key, value) = (self.part(key, style), self.part(value, style));
                let mut count = Count::new(length);
                if !is_wire {
                    count.prefix = Count::new(None).prefix;
                }
                Shape::Map(count, key, value)
            }
            Type::Set(ref flags) => {
                let flags: Vec<_> = flags.iter().map(|flag| Arc::from(flag.as_str())).collect();
                Shape::Record(place(packed(&flags).collect(), true))
            }
            Type::Enum(ref members) => {
                Shape::Enum(unsigned_for(members.len() as u64 - 1), members.clone())
            }
            Type::Tagged {
                ref tag,
                ref variants,
            } => Shape::Tagged {
                index: unsigned_for(variants.len() as u64 - 1),
                tag: tag.clone(),
                variants: (variants.iter())
                    .map(|variant| {
                        let mut record = self.record(&variant.fields, style);
                        record.tag = Some((tag.clone(), variant.name.clone()));
                        let part = self.finish(Shape::Record(record), None);
                        (variant.name.to_string(), part)
                    })
                    .collect(),
            },
            Type::Struct(ref fields) => Shape::Record(self.record(fields, style)),
        }
    }

    fn is_boolean(&self, ty: TypeId) -> bool {
        self.schema.types[ty] == Type::Boolean
    }

    fn record(&mut self, fields: &[Field], style: Style) -> Record {
        let booleans = fields.iter().filter(|field| self.is_boolean(field.ty));
        let packs = style == Style::Blocks(Dialect::Wire) && booleans.count() > 1;
        let (mut contents, mut flags) = (Vec::new(), Vec::new());
        for Field { name, ty } in fields {
            match packs && self.is_boolean(*ty) {
                true => flags.push(name.clone()),
                false => contents.push(Content::Field(name.clone(), self.part(*ty, style))),
            }
        }
        contents.extend(packed(&flags));
        if style == Style::Blocks(Dialect::Wire) {
            // Side by side, small whole numbers can share a store.
            contents.sort_by_key(|it| !is_small_whole(it));
        }
        place(contents, false)
    }

    fn finish(&mut self, shape: Shape, name: Option<String>) -> Rc<Part> {
        let (head, size) = measure(&shape);
        let inner = shape.children().into_iter().map(|it| it.weight_in_use());
        let weight = match &shape {
            Shape::Record(it) => {
                1 + it
                    .entries
                    .iter()
                    .map(|it| it.content.weight())
                    .sum::<usize>()
            }
            Shape::CFrame { .. } => 7,
            Shape::Vector(_) => 5,
            Shape::Color3 | Shape::Booleans(_) => 4,
            Shape::Text { .. } | Shape::Buffer(_) => 3,
            Shape::Enum(..) => 2,
            // A loop takes three registers beside its variables.
            Shape::Array(..) | Shape::Map(..) => 7 + inner.sum::<usize>(),
            Shape::Optional(_) | Shape::Apart(_) | Shape::Tagged { .. } => 4 + inner.sum::<usize>(),
            _ => 1,
        };
        self.count += 1;
        self.heaviest = self.heaviest.max(weight);
        Rc::new(Part {
            id: self.count,
            name,
            shape,
            head,
            size,
            weight,
        })
    }
}

fn is_small_whole(content: &Content) -> bool {
    let is_whole = match content {
        Content::Field(_, part) => match part.shape {
            Shape::Number(it) => !it.format.is_float(),
            Shape::Record(_) => false,
            _ => true,
        },
        Content::Flags(..) => true,
    };
    is_whole && matches!(head_of(content), 1 | 2)
}

fn packed(flags: &[Arc<str>]) -> impl Iterator<Item = Content> {
    let groups = flags.chunks(FLAGS_PER_NUMBER);
    groups.map(|group| Content::Flags(unsigned_for((1 << group.len()) - 1), group.to_vec()))
}

fn place(contents: Vec<Content>, is_set: bool) -> Record {
    let mut end = 0;
    let entries = contents.into_iter().map(|content| {
        let offset = end;
        end = head_of(&content).saturating_add(end);
        Entry { offset, content }
    });
    Record {
        entries: entries.collect(),
        tag: None,
        is_set,
    }
}
