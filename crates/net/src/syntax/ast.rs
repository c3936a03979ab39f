//! A schema as it is written.

use std::sync::Arc;

use crate::source::Span;

/// A name, a dotted path, or the contents of a string.
#[derive(Debug, Clone)]
pub struct Word {
    pub text: Arc<str>,
    pub span: Span,
}

#[derive(Default)]
pub struct File {
    pub options: Vec<Entry>,
    pub declarations: Vec<Declaration>,
}

/// An option, or a key of an event or a function.
pub struct Entry {
    pub key: Word,
    pub value: Value,
    pub span: Span,
}

pub enum Value {
    Text(Arc<str>),
    Number(f64),
    /// A plain word such as `Server` reads as a type too.
    Type(Type),
    Tuple(Vec<Type>),
    /// Reported already.
    Broken,
}

impl Value {
    pub fn word(&self) -> Option<&str> {
        match self {
            Self::Type(ty) => ty.word(),
            _ => None,
        }
    }
}

pub struct Declaration {
    /// For an import, its path.
    pub name: Word,
    pub body: Body,
    /// Parts of it did not parse, and are missing.
    pub damaged: bool,
}

pub enum Body {
    Import { alias: Option<Word> },
    Scope(Vec<Declaration>),
    Event(Vec<Entry>),
    Function(Vec<Entry>),
    Type(TypeDeclaration),
}

pub struct TypeDeclaration {
    pub keyword: Word,
    pub export: Option<Span>,
    pub parameters: Vec<Word>,
    pub ty: Option<Type>,
}

pub struct Type {
    pub kind: Kind,
    pub span: Span,
}

impl Type {
    pub fn word(&self) -> Option<&str> {
        match &self.kind {
            Kind::Named(name, arguments) if arguments.is_empty() => Some(&name.text),
            _ => None,
        }
    }
}

pub enum Kind {
    /// A primitive with its components, or a reference with its arguments.
    Named(Word, Vec<Type>),
    Instance(Word),
    Struct(Vec<Member>),
    Map(Box<Type>, Box<Type>),
    Set(Vec<Word>),
    Enum(Vec<Word>),
    Tagged(Word, Vec<(Word, Vec<Member>)>),
    Ranged(Box<Type>, Range),
    Optional(Box<Type>),
    Array(Box<Type>, Option<Range>),
}

pub enum Member {
    Field(Word, Type),
    Merge(Type),
}

pub struct Range {
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub span: Span,
}
