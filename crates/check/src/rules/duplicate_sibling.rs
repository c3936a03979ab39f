//! Two scripts, or folders of scripts, have the same name and the same parent.
//!
//! Rojo builds both without a word, and a path through that name finds only one of them. The usual
//! cause is a file beside a folder that was meant to hold its children:
//!
//! ```text
//! Codec.luau             wrong: a ModuleScript and a Folder, both called Codec
//! Codec/Alphabet.luau
//!
//! Codec/init.luau
//! Codec/Alphabet.luau
//! ```
//!
//! Two init files in one folder are reported too, since Rojo uses one and drops the other.

use conductor_diagnostic::{Diagnostic, Location};
use conductor_project::{Node, NodeId, paths};

use super::{
    Context,
    broken_requires::{BrokenRequire, Fault},
};

pub const NAME: &str = "duplicate-sibling";

pub fn check(cx: &Context) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for (id, node) in cx.game.tree.nodes() {
        if cx.game.tree.namesakes(id).first() == Some(&id) {
            found.extend(report_twins(cx, &twins(cx, id)));
        }
        found.extend(report_second_init(cx, id, node));
    }
    found
}

/// The twin that lacks the child which a broken require wants, when another twin has it.
pub fn culprit(cx: &Context, broken: &BrokenRequire) -> Option<NodeId> {
    let Fault::Absent { parent, name } = &broken.fault else {
        return None;
    };
    let has_child = |twin: &NodeId| !cx.game.tree.children_named(*twin, name).is_empty();
    twins(cx, *parent).iter().any(has_child).then_some(*parent)
}

/// `id` and its namesakes, as far as they are the game's code, when that leaves more than one.
fn twins(cx: &Context, id: NodeId) -> Vec<NodeId> {
    let tree = &cx.game.tree;
    // What lies inside a model file was named in Studio, where namesakes are commonplace.
    if !tree.has_namesake(id) || tree[id].parent.is_some_and(|id| tree[id].in_model_file) {
        return Vec::new();
    }
    let is_code = |id: &NodeId| {
        let is_file = |id: NodeId| tree[id].is_script() && !tree[id].in_model_file;
        (tree[*id].is_script() || tree.descendants(*id).any(is_file))
            && !cx.game.is_package(&cx.game.origin(*id).file)
    };
    let mut twins: Vec<NodeId> = tree.namesakes(id).iter().copied().filter(is_code).collect();
    twins.sort_by_key(|id| !tree[*id].is_script());
    if twins.len() < 2 { Vec::new() } else { twins }
}

fn report_twins(cx: &Context, twins: &[NodeId]) -> Option<Diagnostic> {
    let (&first, others) = twins.split_first()?;
    let (tree, name) = (&cx.game.tree, cx.name(first));
    let origin = cx.game.origin(first);
    let second = cx.game.origin(others[0]).file;
    let message = format!(
        "{} and {second} are siblings that are both called `{name}`",
        origin.file
    );
    let help = match (
        paths::name_of(&origin.file).strip_prefix(name),
        second.ends_with('/'),
    ) {
        (Some(ending), true) if tree[first].luau_file().is_some() => {
            format!("move {} to {second}init{ending}", origin.file)
        }
        _ => "rename or remove one of them".to_owned(),
    };
    let mut finding = Diagnostic::error(NAME, origin, message).help(help);
    for other in others {
        let note = format!("this {} is also called `{name}`", tree[*other].class);
        finding = finding.related(cx.game.origin(*other), note);
    }
    for broken in &cx.broken_requires {
        if let Fault::Absent { name: child, .. } = &broken.fault
            && culprit(cx, broken).is_some_and(|twin| twins.contains(&twin))
        {
            let note = format!("`{child}` is not a child of this `{name}`, but of the other");
            finding = finding.related(broken.location.clone(), note);
        }
    }
    Some(finding)
}

fn report_second_init(cx: &Context, id: NodeId, node: &Node) -> Option<Diagnostic> {
    let used = cx.game.file(node.luau_file()?);
    let is_unused = |path: &&String| {
        **path != used.path
            && path
                .rsplit('.')
                .next()
                .is_some_and(|it| it.starts_with("lua"))
    };
    let unused = node
        .files
        .iter()
        .find(is_unused)
        .filter(|_| !used.in_package)?;
    let message = format!(
        "Rojo drops this file, since {} also stands for `{}`",
        used.path,
        cx.name(id)
    );
    let finding = Diagnostic::error(NAME, Location::file(unused), message);
    Some(finding.help("keep one init file in the folder, and rename or remove the other"))
}
