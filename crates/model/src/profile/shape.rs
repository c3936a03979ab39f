//! The type of a field. Its serialised form is also the runtime's `Shape`.

use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum Shape {
    Number,
    String,
    Boolean,
    Nil,
    Any,
    Literal(Literal),
    /// A setting's number.
    Range {
        min: f64,
        max: f64,
        is_whole: bool,
    },
    /// A setting's string, and its most bytes.
    Text(u32),
    Union(Vec<Shape>),
    List(Box<Shape>),
    /// With strings for keys.
    Map(Box<Shape>),
    Record(BTreeMap<String, Shape>),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Literal {
    Boolean(bool),
    /// It has no backslash, double quote or control character.
    Text(String),
}

impl Shape {
    /// A union's members, or else the shape itself.
    pub fn members(&self) -> &[Self] {
        match self {
            Self::Union(members) => members,
            single => std::slice::from_ref(single),
        }
    }

    /// Whether every value of this shape is one of `new`, with no key left over.
    pub fn fits(&self, new: &Self) -> bool {
        match (self, new) {
            (_, Self::Any)
            | (Self::Literal(Literal::Text(_)), Self::String)
            | (Self::Literal(Literal::Boolean(_)), Self::Boolean) => true,
            (Self::Union(members), _) => members.iter().all(|it| it.fits(new)),
            (_, Self::Union(members)) => members.iter().any(|it| self.fits(it)),
            (Self::List(old), Self::List(new)) | (Self::Map(old), Self::Map(new)) => old.fits(new),
            (Self::Record(old), Self::Record(new)) => {
                let was = |key| old.get(key).unwrap_or(&Self::Nil);
                old.keys().all(|key| new.contains_key(key))
                    && new.iter().all(|(key, shape)| was(key).fits(shape))
            }
            _ => self == new,
        }
    }
}

/// As a Luau type.
impl fmt::Display for Shape {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number | Self::Range { .. } => out.write_str("number"),
            Self::String | Self::Text(_) => out.write_str("string"),
            Self::Boolean => out.write_str("boolean"),
            Self::Nil => out.write_str("nil"),
            Self::Any => out.write_str("any"),
            Self::Literal(Literal::Boolean(value)) => write!(out, "{value}"),
            Self::Literal(Literal::Text(text)) => write!(out, "\"{text}\""),
            Self::Union(members) => match &members[..] {
                [single, Self::Nil] => write!(out, "{single}?"),
                _ => {
                    let members: Vec<_> = members.iter().map(Self::to_string).collect();
                    out.write_str(&members.join(" | "))
                }
            },
            Self::List(item) => write!(out, "{{ {item} }}"),
            Self::Map(item) => write!(out, "{{ [string]: {item} }}"),
            Self::Record(keys) => {
                let keys: Vec<_> = keys
                    .iter()
                    .map(|(key, it)| format!("{key}: {it}"))
                    .collect();
                write!(out, "{{ {} }}", keys.join(", "))
            }
        }
    }
}
