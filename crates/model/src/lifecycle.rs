//! The facts of one file that bear on how a game starts, and on who talks to whom.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{Exports, FunctionId, InstancePath, RequireId, Site};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Role {
    Service,
    Controller,
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Self::Service => "service",
            Self::Controller => "controller",
        }
    }
}

/// A call that suspends its thread.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Yield {
    pub site: Site,
    pub span: Range<usize>,
    /// Such as `task.wait`.
    pub name: String,
    /// For `WaitForChild`, which returns at once if this is there.
    pub unless_present: Option<InstancePath>,
}

/// A call that gives a loader the folders whose modules it is to require.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Handover {
    pub loader: RequireId,
    /// For Knit's functions, what they add.
    pub role: Option<Role>,
    /// `None` when they are worked out at run time.
    pub folders: Option<Vec<InstancePath>>,
    /// All descendants are required, and not only children.
    pub deep: bool,
    pub site: Site,
}

/// A call of `Knit.CreateService` or `Knit.CreateController`.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Registration {
    pub role: Role,
    /// `None` when it is worked out at run time.
    pub name: Option<String>,
    pub span: Range<usize>,
    pub table: Exports,
}

/// A call of `Knit.GetService` or `Knit.GetController` with a literal name.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Lookup {
    pub role: Role,
    pub name: String,
    pub span: Range<usize>,
    pub site: Site,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Topic {
    /// A remote, or one of a Knit service's signals as `Service.Signal`.
    Event,
    Tag,
}

/// A place where code names an event or a tag.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Mention {
    pub topic: Topic,
    pub name: String,
    pub at: usize,
}

/// A call of `Binder.new`.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Binding {
    pub library: RequireId,
    pub span: Range<usize>,
    pub class: BoundClass,
    /// The file starts it, or lets it go where the model cannot follow.
    pub may_be_started: bool,
    /// It is what the module returns.
    pub is_exported: bool,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub enum BoundClass {
    /// A table of this file, whose `new` is this function.
    Local(FunctionId),
    Module(RequireId),
    Unknown,
}
