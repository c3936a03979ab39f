//! As much of a TypeScript declaration file as the model needs.

mod parse;

use std::collections::BTreeMap;

/// What a file or a namespace declares.
#[derive(Default)]
pub struct Declarations {
    pub interfaces: BTreeMap<String, Interface>,
    pub aliases: BTreeMap<String, Type>,
    pub namespaces: BTreeMap<String, Declarations>,
    /// Constants and functions. A name appears once for each overload.
    pub values: Vec<Field>,
}

#[derive(Default)]
pub struct Interface {
    pub doc: Doc,
    pub generics: Generics,
    pub extends: Option<String>,
    /// A name appears once for each overload. A constructor is the function `new`.
    pub fields: Vec<Field>,
}

#[derive(Clone)]
pub struct Field {
    pub name: String,
    pub doc: Doc,
    pub read_only: bool,
    pub ty: Type,
}

/// The facts in a doc comment.
#[derive(Clone, Default)]
pub struct Doc {
    /// Roblox's tags, such as `Yields`.
    pub tags: Vec<String>,
    /// What follows `@deprecated`, which may be nothing.
    pub deprecated: Option<String>,
}

/// Type parameters, each with its constraint.
pub type Generics = Vec<(String, Type)>;

#[derive(Clone)]
pub enum Type {
    /// A name with its type arguments. A string or boolean literal is its primitive's name.
    Named(String, Vec<Type>),
    /// A number literal.
    Number(String),
    Union(Vec<Type>),
    Tuple(Vec<Type>),
    Function(Box<Function>),
    Constructor(Box<Function>),
    /// An object literal type.
    Object,
    /// `Table[Key]`, with the text of the table.
    Lookup(String),
    /// Something that Luau cannot say, such as a conditional type.
    Opaque,
}

#[derive(Clone)]
pub struct Function {
    pub generics: Generics,
    /// Whether the first parameter, left out of `parameters`, is a `this` other than `void`.
    pub is_method: bool,
    pub parameters: Vec<Parameter>,
    pub returns: Type,
}

#[derive(Clone)]
pub struct Parameter {
    pub name: String,
    pub is_rest: bool,
    pub ty: Type,
}

impl Type {
    pub fn named(name: &str) -> Self {
        Self::Named(name.into(), Vec::new())
    }

    fn or_undefined(self) -> Self {
        Self::Union(vec![self, Self::named("undefined")])
    }
}

impl Doc {
    fn parse(comment: &str) -> Self {
        let after = |marker| {
            let (_, rest) = comment.split_once(marker)?;
            Some(rest.lines().next()?.trim_end_matches("*/").trim())
        };
        let tags = after("**Tags**:").unwrap_or_default().split(", ");
        Self {
            tags: tags.map(String::from).collect(),
            deprecated: after("@deprecated").map(String::from),
        }
    }

    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|it| it == tag)
    }
}
