//! Rojo's snapshot, turned into a [`Tree`].

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use librojo::{InstanceSnapshot, Middleware};
use rbx_dom_weak::{types::Variant, ustr};

use crate::{
    Code, FileId, Node, NodeId, RunContext, Tree,
    mirror::{Content, Entry, Mirror},
    paths,
    project_file::STAND_IN,
};

const SCRIPT_MARKER: &str = "\0file ";

pub fn script_marker(id: FileId) -> String {
    format!("{SCRIPT_MARKER}{}", id.0)
}

/// The file that a script's `Source` stands for.
pub fn marked_file(source: &str) -> Option<FileId> {
    Some(FileId(source.strip_prefix(SCRIPT_MARKER)?.parse().ok()?))
}

/// With no snapshot, the tree is one stand-in.
pub fn tree(snapshot: Option<&InstanceSnapshot>, root: &Path, mirror: &Mirror) -> Tree {
    let entries: HashMap<PathBuf, &Entry> = (mirror.0.iter())
        .map(|(path, entry)| (paths::normalize(path), entry))
        .collect();
    let nothing = InstanceSnapshot::new().class_name("Folder");
    let mut nodes: Vec<Node> = Vec::new();
    let mut pending = vec![(snapshot.unwrap_or(&nothing), None::<NodeId>)];
    while let Some((instance, parent)) = pending.pop() {
        let id = NodeId(nodes.len() as u32);
        let mut node = node(instance, root, &entries);
        node.parent = parent;
        node.stand_in |= snapshot.is_none();
        if let Some(parent) = parent {
            let parent = &mut nodes[parent.0 as usize];
            parent.children.push(id);
            node.in_model_file |=
                parent.in_model_file && node.files.is_empty() && node.folder.is_none();
        }
        node.open |= node.in_model_file || node.stand_in;
        nodes.push(node);
        pending.extend(
            instance
                .children
                .iter()
                .rev()
                .map(|child| (child, Some(id))),
        );
    }
    Tree::new(nodes)
}

fn node(instance: &InstanceSnapshot, root: &Path, entries: &HashMap<PathBuf, &Entry>) -> Node {
    let property = |name| instance.properties.get(&ustr(name));
    let mut node = Node {
        name: instance.name.to_string(),
        class: instance.class_name.to_string(),
        parent: None,
        children: Vec::new(),
        code: Code::None,
        run_context: match property("RunContext") {
            Some(Variant::Enum(value)) => run_context(value.to_u32()),
            Some(Variant::EnumItem(item)) => run_context(item.value),
            _ => RunContext::Legacy,
        },
        disabled: property("Disabled") == Some(&Variant::Bool(true))
            || property("Enabled") == Some(&Variant::Bool(false)),
        open: instance.metadata.ignore_unknown_instances,
        in_model_file: false,
        stand_in: false,
        files: Vec::new(),
        folder: None,
    };
    let mut is_data = false;
    for path in &instance.metadata.relevant_paths {
        let path = paths::normalize(path);
        match entries.get(&path) {
            None => continue,
            Some(Entry::Folder) if path.ends_with(STAND_IN) => node.stand_in = true,
            Some(Entry::Folder) => node.folder = Some(paths::relative(root, &path)),
            Some(entry) => {
                if let Entry::Content(Content {
                    middleware, bytes, ..
                }) = entry
                {
                    use Middleware::{Json, Rbxm, Rbxmx, Toml, Yaml};
                    node.stand_in |= bytes.is_none() && middleware.is_some();
                    node.open |= bytes.is_none();
                    node.in_model_file |= matches!(middleware, Some(Rbxm | Rbxmx));
                    is_data |= matches!(middleware, Some(Json | Toml | Yaml));
                }
                node.files.push(paths::relative(root, &path));
            }
        }
    }
    if matches!(&*node.class, "Script" | "LocalScript" | "ModuleScript") {
        node.code = match property("Source") {
            Some(Variant::String(source)) if is_data && !node.stand_in => {
                Code::Data(source.clone())
            }
            Some(Variant::String(source)) => marked_file(source).map_or(Code::Opaque, Code::Luau),
            _ => Code::Opaque,
        };
    }
    node
}

fn run_context(value: u32) -> RunContext {
    match value {
        1 => RunContext::Server,
        2 => RunContext::Client,
        3 => RunContext::Plugin,
        _ => RunContext::Legacy,
    }
}
