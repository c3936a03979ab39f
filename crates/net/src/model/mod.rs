//! A schema with its imports read, its names resolved and its generics filled in.

mod messages;
mod options;
mod types;

use conductor_diagnostic::Location;

pub use messages::{Budget, Call, Event, Function, Side, Yield};
pub use options::{Casing, Options};
pub use types::{Bounds, Field, Length, Number, Reference, Type, TypeId, Types, Variant};

#[derive(Debug, Default)]
pub struct Schema {
    /// The name of the schema's file, without its folder.
    pub file_name: String,
    pub options: Options,
    pub types: Types,
    /// These three lists are in the order of declaration, depth first.
    pub declarations: Vec<Declaration>,
    pub events: Vec<Event>,
    pub functions: Vec<Function>,
    /// The top-level scope.
    pub items: Vec<Item>,
}

/// One entry of a scope. The numbers index the lists of the [`Schema`].
#[derive(Debug)]
pub enum Item {
    /// A `scope` or an import.
    Scope {
        name: Name,
        items: Vec<Item>,
    },
    Declaration(usize),
    Event(usize),
    Function(usize),
}

/// What something is called, and where it is declared.
#[derive(Debug, Clone)]
pub struct Name {
    /// The enclosing scopes, then its own name. A part may be a Luau keyword or, for an import, any
    /// text.
    pub path: Vec<String>,
    pub location: Location,
}

impl Name {
    pub fn last(&self) -> &str {
        self.path.last().map_or("", String::as_str)
    }

    /// `Feedback.Notify`
    pub fn dotted(&self) -> String {
        self.path.join(".")
    }
}

/// A `type`, `struct`, `map`, `enum` or `set`.
#[derive(Debug)]
pub struct Declaration {
    pub name: Name,
    /// `Feedback_Kind`: an identifier that is unique in the schema and hides no type of Luau's or
    /// Roblox's that the modules mention.
    pub type_name: String,
    /// Identifiers, as safe as `type_name`.
    pub parameters: Vec<String>,
    /// The right-hand side. It holds [`Type::Parameter`] only if there are `parameters`.
    pub body: TypeId,
    /// If it is exported, `body` under this declaration's name. It then holds no Instance and no
    /// `unknown`.
    pub export: Option<TypeId>,
}
