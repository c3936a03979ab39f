//! A saved place, and what it becomes once Rojo has synced a project into it.

use std::{
    collections::{BTreeSet, HashMap},
    panic::catch_unwind,
    path::Path,
};

use conductor_diagnostic::{Diagnostic, Location};
use librojo::InstanceSnapshot;
use rbx_dom_weak::{WeakDom, types::Ref, ustr};

use crate::{BAD_FILE, disk, framing, limits::FILE_SIZE, pointers, screening};

/// Reads a binary or XML place, whatever its file is called.
pub fn read(path: &Path) -> Result<InstanceSnapshot, Box<Diagnostic>> {
    let refuse = |cause: String| {
        let location = Location::file(path.to_string_lossy());
        let fault = Diagnostic::error(
            BAD_FILE,
            location,
            format!("cannot read the place: {cause}"),
        );
        Box::new(fault.help("save one from Studio, as .rbxl or .rbxlx"))
    };
    let bytes = disk::read(path, FILE_SIZE).map_err(|error| refuse(error.to_string()))?;
    // The readers panic on some damaged files.
    let dom = catch_unwind(|| decode(&bytes)).unwrap_or_else(|_| Err("it is damaged".to_owned()));
    let dom = dom.map_err(refuse)?;
    let class_of = |id: &Ref| dom.get_by_ref(*id).map(|it| it.class);
    let mut services = dom.root().children().iter().filter_map(class_of);
    if !services.any(|class| class == "Workspace") {
        return Err(refuse("it has no Workspace, so it is a model".to_owned()));
    }
    let root = dom.root_ref();
    Ok(InstanceSnapshot::from_tree(dom, root))
}

fn decode(bytes: &[u8]) -> Result<WeakDom, String> {
    screening::instances(bytes)?;
    match bytes.starts_with(framing::MAGIC) {
        true => rbx_binary::from_reader(bytes).map_err(|error| error.to_string()),
        false => rbx_xml::from_reader_default(bytes).map_err(|error| error.to_string()),
    }
}

/// A place with a folder at each of these full names, which may hold more than it does.
pub fn of_folders(paths: &BTreeSet<String>) -> Option<InstanceSnapshot> {
    let mut root = InstanceSnapshot::new();
    for path in paths {
        let mut parent = &mut root;
        for (depth, name) in path.split('.').enumerate() {
            let known = parent.children.iter().position(|it| it.name == name);
            let at = known.unwrap_or(parent.children.len());
            if known.is_none() {
                let class = if depth == 0 { name } else { "Folder" };
                let mut child = InstanceSnapshot::new().name(name).class_name(class);
                child.metadata.ignore_unknown_instances = true;
                parent.children.push(child);
            }
            parent = &mut parent.children[at];
        }
    }
    (!paths.is_empty()).then_some(root)
}

/// Adds to `project` all of `place` that a sync would leave there.
pub fn merge(project: &mut InstanceSnapshot, place: InstanceSnapshot) {
    let mut renamed = HashMap::new();
    merge_instance(project, place, &mut renamed);
    pointers::redirect(project, &renamed);
}

fn merge_instance(
    ours: &mut InstanceSnapshot,
    saved: InstanceSnapshot,
    renamed: &mut HashMap<Ref, Ref>,
) {
    if ours.snapshot_id.is_none() {
        ours.snapshot_id = saved.snapshot_id;
    }
    renamed.insert(saved.snapshot_id, ours.snapshot_id);
    for (name, value) in saved.properties {
        // These two are one setting, and the project may give either.
        if name != "Disabled" || !ours.properties.contains_key(&ustr("Enabled")) {
            ours.properties.entry(name).or_insert(value);
        }
    }
    let mut unmatched: HashMap<_, Vec<usize>> = HashMap::new();
    for (index, child) in ours.children.iter().enumerate().rev() {
        let key = (child.name.clone(), child.class_name);
        unmatched.entry(key).or_default().push(index);
    }
    for child in saved.children {
        let key = (child.name.clone(), child.class_name);
        match unmatched.get_mut(&key).and_then(Vec::pop) {
            Some(index) => merge_instance(&mut ours.children[index], child, renamed),
            None if ours.metadata.ignore_unknown_instances => ours.children.push(child),
            None => {}
        }
    }
}
