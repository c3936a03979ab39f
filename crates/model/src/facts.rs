//! The facts of one file.

use std::ops::{BitAnd, BitOr, Range};

use conductor_project::Step;
use serde::{Deserialize, Serialize};

use crate::{Binding, Directive, Handover, Lookup, Mention, Registration, Role, Yield};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct FileModel {
    pub requires: Vec<Require>,
    /// Calls of the file's own functions and of required modules' members.
    pub calls: Vec<Call>,
    /// Each step, from the second on, of each chain of names that starts at a required module.
    pub member_paths: Vec<MemberPath>,
    pub function_count: u32,
    pub exports: Exports,
    /// The last `return` of the file's own body.
    pub returns_at: Option<Range<usize>>,
    /// The `---` line at its top, which says what it owns.
    pub purpose: Option<String>,
    pub yields: Vec<Yield>,
    pub handovers: Vec<Handover>,
    pub registrations: Vec<Registration>,
    pub lookups: Vec<Lookup>,
    pub mentions: Vec<Mention>,
    pub bindings: Vec<Binding>,
    /// Calls of a module's `define` with a table that has no `role`.
    pub roleless_commands: Vec<(RequireId, Range<usize>)>,
    /// The functions called `new` whose result provably has no `Destroy`.
    pub indestructible: Vec<FunctionId>,
    pub gui_uses: Vec<(GuiUse, Range<usize>)>,
    /// The fields that are set to `nil` in tables given to a `patch` method.
    pub nil_patches: Vec<Range<usize>>,
    /// The keys of each table that is written out as a field called `ids`.
    pub id_tables: Vec<Vec<(String, Range<usize>)>>,
    /// Instances that it clones, reparents or renames.
    pub moved: Vec<InstancePath>,
    /// Instances whose children or descendants it does that to.
    pub moved_from: Vec<InstancePath>,
    /// Instances that it parents others to.
    pub filled: Vec<InstancePath>,
    /// Names of children that it looks for with a method that may return nil.
    pub probed_children: Vec<String>,
    /// Names of fields that it assigns on values of unknown origin.
    pub foreign_writes: Vec<String>,
    /// It gives computed keys or a metatable to a value of unknown origin.
    pub reshapes_foreign: bool,
    pub(crate) flow: crate::flow::Flow,
    pub directives: Vec<Directive>,
    /// The offsets at which statements and table fields start, in order.
    pub(crate) boundaries: Vec<u32>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum GuiUse {
    /// `Instance.new` of this class.
    Creation(String),
    PlayerGui,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RequireId(pub u32);

/// A function of a file, numbered in source order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FunctionId(pub u32);

impl FunctionId {
    /// The file's own body, which runs when it loads.
    pub const TOP: Self = Self(0);
}

/// The sides on which something can happen.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sides(u8);

impl Sides {
    pub const NEITHER: Self = Self(0);
    pub const SERVER: Self = Self(1);
    pub const CLIENT: Self = Self(2);
    pub const BOTH: Self = Self(3);

    pub fn name(self) -> &'static str {
        match self {
            Self::SERVER => "server",
            Self::CLIENT => "client",
            _ => "shared",
        }
    }

    pub fn includes(self, other: Self) -> bool {
        self & other == other
    }
}

impl BitAnd for Sides {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Sides {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The circumstances in which a piece of code runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Site {
    pub function: FunctionId,
    /// What the side guards around it allow.
    pub sides: Sides,
    /// It depends on a condition that the model cannot decide, which may be a side guard too.
    pub conditional: bool,
    /// It is inside `pcall`, so its author expects that it may fail.
    pub protected: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Origin {
    Script,
    Game,
    /// An instance that the file got from elsewhere, such as a parameter.
    Foreign,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct InstancePath {
    pub origin: Origin,
    pub steps: Vec<Step>,
}

impl InstancePath {
    /// The name of the instance that it leads to, where its last step says it.
    pub fn last_name(&self) -> Option<&str> {
        match self.steps.last()? {
            Step::Parent => None,
            Step::Index(name) | Step::Child(name) | Step::Ancestor(name) | Step::Service(name) => {
                Some(name)
            }
        }
    }
}

/// What a `require` is given.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wanted {
    Instance(InstancePath),
    Text(String),
    /// Each child, or each descendant, of an instance in turn.
    Each {
        under: InstancePath,
        deep: bool,
    },
    /// Something under an instance, chosen at run time.
    Inside(InstancePath),
    AssetId,
    Dynamic,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Require {
    pub span: Range<usize>,
    pub site: Site,
    pub wanted: Wanted,
    /// Fields that the file assigns on the module.
    pub writes: Vec<String>,
    /// Members that it reads without calling, as a test for them does.
    pub reads: Vec<String>,
    /// The module goes where the model cannot follow it.
    pub escapes: bool,
    /// The module is passed to a function.
    pub handed_over: bool,
    /// The module gets computed keys or a metatable.
    pub reshaped: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Call {
    pub site: Site,
    pub callee: Callee,
    /// The called name, or that of the function which is handed the callee.
    pub span: Range<usize>,
    /// It runs in a thread of its own, or when an event fires.
    pub later: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Callee {
    Local(FunctionId),
    Member {
        module: RequireId,
        name: String,
        /// Called with `:`, which hands it the module.
        is_method: bool,
    },
    /// A member of something that Knit knows by name.
    Registered {
        role: Role,
        module: String,
        name: String,
    },
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct MemberPath {
    pub module: RequireId,
    pub names: Vec<String>,
    /// Where the last name is written.
    pub span: Range<usize>,
    /// Its value goes where the model cannot follow it.
    pub escapes: bool,
}

/// What a module returns.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub enum Exports {
    /// A table made in the file. Its members are sorted by name, and a name may come twice.
    Table {
        members: Vec<Member>,
        /// The file itself may give it further members.
        open: bool,
        /// It may do so before it has finished loading.
        open_on_load: bool,
    },
    /// A function, a plain value, or nothing.
    NoTable,
    /// Another module, unchanged.
    Forward(RequireId),
    #[default]
    Unknown,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Member {
    pub name: String,
    /// Where the name is written.
    pub span: Range<usize>,
    pub function: Option<FunctionId>,
    /// It is not assigned plain data.
    pub may_be_function: bool,
    /// Called with `:`, it might add any member to the module.
    pub reshapes_receiver: bool,
}

impl Exports {
    pub fn members(&self) -> &[Member] {
        match self {
            Self::Table { members, .. } => members,
            _ => &[],
        }
    }

    /// Each definition of a member.
    pub fn named(&self, name: &str) -> &[Member] {
        let members = self.members();
        let rest = &members[members.partition_point(|member| member.name.as_str() < name)..];
        &rest[..rest.partition_point(|member| member.name == name)]
    }
}
