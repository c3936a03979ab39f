//! The tree in the format of `rojo sourcemap`, which luau-lsp reads.

use serde::Serialize;

use crate::{NodeId, Tree};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Entry<'a> {
    name: &'a str,
    class_name: &'a str,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    file_paths: &'a [String],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    children: Vec<Entry<'a>>,
}

impl Tree {
    pub fn sourcemap(&self) -> String {
        serde_json::to_string(&self.entry(Self::ROOT)).expect("strings always serialize")
    }

    fn entry(&self, id: NodeId) -> Entry<'_> {
        let node = &self[id];
        Entry {
            name: &node.name,
            class_name: &node.class,
            file_paths: &node.files,
            children: node.children.iter().map(|id| self.entry(*id)).collect(),
        }
    }
}
