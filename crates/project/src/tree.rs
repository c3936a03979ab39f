//! The instance tree, reduced to what checks need.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::FileId;

/// An instance of the tree. Ids follow a depth-first walk, so a parent's is below its children's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct NodeId(pub u32);

/// Where a script's code comes from.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Code {
    /// The instance is not a script.
    None,
    /// A Luau file.
    Luau(FileId),
    /// A JSON, TOML or YAML file, as the Luau that Rojo turns it into.
    Data(String),
    /// A script whose code is not checked: it sits inside a model or project file.
    Opaque,
}

/// A script's `RunContext` property.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
pub enum RunContext {
    #[default]
    Legacy,
    Server,
    Client,
    Plugin,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Node {
    pub name: String,
    pub class: String,
    pub parent: Option<NodeId>,
    pub children: Vec<NodeId>,
    pub code: Code,
    pub run_context: RunContext,
    pub disabled: bool,
    /// The place, a model file or a missing package may give it children that the tree lacks.
    pub open: bool,
    /// It was loaded from inside a binary or XML model file.
    pub in_model_file: bool,
    /// It stands in for a file or folder that is missing or unreadable, so its class is a guess.
    pub stand_in: bool,
    /// The files it is made from, relative to the project folder: code first, then meta files.
    pub files: Vec<String>,
    /// The folder it is made from, relative to the project folder.
    pub folder: Option<String>,
}

impl Node {
    pub fn is_script(&self) -> bool {
        self.code != Code::None
    }

    pub fn is_module(&self) -> bool {
        self.class == "ModuleScript"
    }

    pub fn luau_file(&self) -> Option<FileId> {
        match self.code {
            Code::Luau(file) => Some(file),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Tree {
    nodes: Vec<Node>,
    /// Every node but the root, sorted by parent, name and id, for look-ups in wide folders.
    by_name: Vec<NodeId>,
}

impl Tree {
    pub const ROOT: NodeId = NodeId(0);

    pub(crate) fn new(nodes: Vec<Node>) -> Self {
        let mut by_name: Vec<NodeId> = (1..nodes.len() as u32).map(NodeId).collect();
        by_name.sort_by_key(|id| {
            let node = &nodes[id.0 as usize];
            (node.parent, node.name.as_str())
        });
        Self { nodes, by_name }
    }

    pub(crate) fn open_folders(&mut self, folders: &BTreeSet<String>) {
        for node in &mut self.nodes {
            node.open |= (node.folder.as_ref()).is_some_and(|folder| folders.contains(folder));
        }
    }

    pub fn nodes(&self) -> impl ExactSizeIterator<Item = (NodeId, &Node)> {
        self.nodes
            .iter()
            .enumerate()
            .map(|(index, node)| (NodeId(index as u32), node))
    }

    /// Whether the project builds a whole place, not a model or a library.
    pub fn is_place(&self) -> bool {
        self[Self::ROOT].class == "DataModel"
    }

    /// The children of `parent` called `name`, in the order that Rojo adds them.
    pub fn children_named(&self, parent: NodeId, name: &str) -> &[NodeId] {
        let key = |id: &NodeId| (self[*id].parent, self[*id].name.as_str());
        let wanted = (Some(parent), name);
        let rest = &self.by_name[self.by_name.partition_point(|id| key(id) < wanted)..];
        &rest[..rest.partition_point(|id| key(id) == wanted)]
    }

    /// `id` and those of its siblings that share its name.
    pub fn namesakes(&self, id: NodeId) -> &[NodeId] {
        let node = &self[id];
        node.parent
            .map_or(&[], |parent| self.children_named(parent, &node.name))
    }

    pub fn has_namesake(&self, id: NodeId) -> bool {
        self.namesakes(id).len() > 1
    }

    /// `id` itself, then its parent, up to the root.
    pub fn lineage(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |id| self[*id].parent)
    }

    pub fn descendants(&self, id: NodeId) -> impl Iterator<Item = NodeId> + use<> {
        let last_child = |id: &NodeId| self[*id].children.last().copied();
        let last = std::iter::successors(Some(id), last_child).last();
        (id.0 + 1..=last.unwrap_or(id).0).map(NodeId)
    }

    /// The child of `game` that holds `id`.
    pub fn service_of(&self, id: NodeId) -> Option<&Node> {
        self.lineage(id)
            .map(|id| &self[id])
            .find(|node| node.parent == Some(Self::ROOT))
            .filter(|_| self.is_place())
    }

    /// The name as `Instance:GetFullName` gives it.
    pub fn full_name(&self, id: NodeId) -> String {
        let mut names: Vec<&str> = self.lineage(id).map(|id| self[id].name.as_str()).collect();
        if self.is_place() {
            names.pop();
        }
        if names.is_empty() {
            return "game".to_owned();
        }
        names.reverse();
        names.join(".")
    }
}

impl std::ops::Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0 as usize]
    }
}
