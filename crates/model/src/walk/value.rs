//! What the walk knows of an expression's value.

use std::ops::Not;

use crate::{FunctionId, RequireId, Role, Sides};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Value<'a> {
    Unknown,
    Nil,
    Bool(bool),
    Number,
    Text(&'a str),
    /// A global of Luau or Roblox, or a field of one.
    Global(&'a str, Option<&'a str>),
    Instance(PathId),
    /// The array of an instance's children or descendants.
    Listing {
        under: PathId,
        deep: bool,
    },
    /// The loop variable over a listing.
    Each {
        under: PathId,
        deep: bool,
    },
    /// Something under an instance, chosen at run time.
    Inside(PathId),
    Module(RequireId),
    Member(RequireId, &'a str),
    /// Something inside a member. Into the model's member paths.
    Nested(usize),
    /// What Knit returns for a name, and a member of that.
    Registered(Role, &'a str),
    RegisteredMember(Role, &'a str, &'a str),
    /// What `Knit.CreateSignal` and its like return.
    KnitSignal,
    /// Into the model's bindings.
    Binder(usize),
    /// A table made in the file, and not inside another's constructor.
    Table(TableId),
    /// A field of such a table.
    Field(TableId, &'a str),
    /// The first parameter of a table's function, which is the table when called with `:`.
    Receiver {
        table: TableId,
        member: &'a str,
        is_self: bool,
    },
    /// Any other table made in the file.
    Fresh,
    Function(FunctionId),
    Condition(Condition),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PathId(pub usize);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TableId(pub usize);

/// On which sides a value can be truthy, and on which falsy.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Condition {
    pub truthy: Sides,
    pub falsy: Sides,
    /// Nothing that matters to the model, other than the side, decides it.
    pub understood: bool,
}

impl Condition {
    pub const UNKNOWN: Self = Self::new(Sides::BOTH, Sides::BOTH, false);
    /// A test that picks some of the things in a loop, such as `IsA`.
    pub const FILTER: Self = Self::new(Sides::BOTH, Sides::BOTH, true);
    pub const TRUE: Self = Self::new(Sides::BOTH, Sides::NEITHER, true);
    pub const ON_SERVER: Self = Self::new(Sides::SERVER, Sides::CLIENT, true);

    const fn new(truthy: Sides, falsy: Sides, understood: bool) -> Self {
        Self {
            truthy,
            falsy,
            understood,
        }
    }

    pub fn and(self, other: Self) -> Self {
        Self::new(
            self.truthy & other.truthy,
            self.falsy | (self.truthy & other.falsy),
            self.understood && other.understood,
        )
    }

    pub fn or(self, other: Self) -> Self {
        !(!self).and(!other)
    }
}

impl Not for Condition {
    type Output = Self;

    fn not(self) -> Self {
        Self::new(self.falsy, self.truthy, self.understood)
    }
}
