//! The shape of the model. `cargo xtask api` writes it, and the build script reads it.
//!
//! Every type is Luau's own syntax, as a script would write it: `Vector3`, `Instance?`,
//! `{ Player }`, `Enum.Material`.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

/// Members by name.
pub type Members = BTreeMap<String, Member>;

/// Everything that Roblox adds to Luau.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Api {
    /// The day on which the sources were published, as `YYYY-MM-DD`.
    pub date: String,
    pub roblox_version: String,
    pub classes: BTreeMap<String, Class>,
    pub datatypes: BTreeMap<String, Datatype>,
    pub enums: BTreeMap<String, Enum>,
    /// Global tables: `task`, and each datatype's constructors under the datatype's name.
    pub libraries: BTreeMap<String, Members>,
    /// Global values and functions: `game`, `warn`.
    pub globals: Members,
}

impl Api {
    /// The named class and then each of its superclasses. Empty for an unknown class.
    pub fn ancestry<'a>(&'a self, class: &str) -> impl Iterator<Item = (&'a str, &'a Class)> {
        std::iter::successors(self.classes.get_key_value(class), |(_, class)| {
            self.classes.get_key_value(class.superclass.as_ref()?)
        })
        .map(|(name, class)| (name.as_str(), class))
    }

    /// The member that `name` means on an instance of `class`, its own or inherited.
    pub fn member(&self, class: &str, name: &str) -> Option<&Member> {
        self.ancestry(class)
            .find_map(|(_, class)| class.members.get(name))
    }

    /// The names of the classes with this tag, in order.
    pub fn classes_tagged(&self, tag: ClassTag) -> impl Iterator<Item = &str> {
        self.classes
            .iter()
            .filter(move |(_, class)| class.tags.contains(&tag))
            .map(|(name, _)| name.as_str())
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Class {
    /// `None` for `Object`, the root.
    pub superclass: Option<String>,
    pub tags: BTreeSet<ClassTag>,
    /// The class's own members, without the inherited ones.
    pub members: Members,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum ClassTag {
    /// `Instance.new` accepts the class.
    Creatable,
    Deprecated,
    NotReplicated,
    /// `game:GetService` accepts the class.
    Service,
}

/// A value type such as `Vector3`. Its operators are the methods named after metamethods.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Datatype {
    /// The type parameter that the members mention, with its default: `T... = ...any`.
    pub generic: Option<String>,
    /// What any other key holds: `[string | number]: any`.
    pub indexer: Option<String>,
    pub members: Members,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Enum {
    pub items: BTreeMap<String, u32>,
    /// Former names that still work, each with the item that it gives.
    pub renamed: BTreeMap<String, String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub kind: MemberKind,
    #[serde(default)]
    pub tags: BTreeSet<MemberTag>,
    /// What to use in place of a deprecated member, where that is known.
    #[serde(default)]
    pub replacement: Option<String>,
}

impl Member {
    /// A member without tags.
    pub fn new(kind: MemberKind) -> Self {
        Self {
            kind,
            tags: BTreeSet::new(),
            replacement: None,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MemberKind {
    /// A value of this type.
    Property(String),
    /// Called with a colon. One signature per overload, each without `self`.
    Method(Vec<Signature>),
    /// Called with a dot. One signature per overload.
    Function(Vec<Signature>),
    /// A signal, with what its handlers receive.
    Event(Vec<Parameter>),
    /// A function that the game assigns and the engine calls.
    Callback(Signature),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum MemberTag {
    /// An old spelling that behaves exactly as [`Member::replacement`] does.
    Alias,
    Deprecated,
    NotReplicated,
    /// Only plugins and the command bar may use the member.
    PluginOnly,
    /// Only plugins and the command bar may assign the property.
    PluginWrite,
    ReadOnly,
    Yields,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Signature {
    /// Type parameters with their brackets: `<A..., R...>`.
    pub generics: Option<String>,
    pub parameters: Vec<Parameter>,
    /// The last may be a pack: `...any`, `R...`.
    pub returns: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Parameter {
    /// `...` for the rest of the arguments.
    pub name: String,
    /// For `...`, the type of each argument, or a generic pack such as `A...`.
    #[serde(rename = "type")]
    pub ty: String,
}

impl Parameter {
    pub fn is_variadic(&self) -> bool {
        self.name == "..."
    }

    /// The parameter as a function type spells it: `name: string`, `...any` or `A...`.
    pub fn in_function_type(&self) -> String {
        if !self.is_variadic() {
            format!("{}: {}", self.name, self.ty)
        } else if self.ty.ends_with("...") {
            self.ty.clone()
        } else {
            format!("...{}", self.ty)
        }
    }
}

impl Signature {
    /// The signature as a Luau function type.
    pub fn function_type(&self) -> String {
        let parameters: Vec<_> = self
            .parameters
            .iter()
            .map(Parameter::in_function_type)
            .collect();
        let generics = self.generics.as_deref().unwrap_or_default();
        format!(
            "{generics}({}) -> {}",
            parameters.join(", "),
            self.return_type()
        )
    }

    /// What follows the arrow of a function type.
    pub fn return_type(&self) -> String {
        match self.returns.as_slice() {
            [only] => only.clone(),
            returns => format!("({})", returns.join(", ")),
        }
    }
}
