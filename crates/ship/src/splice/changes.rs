//! What a splice changes, for the person who must agree to it.

use std::collections::{BTreeMap, BTreeSet};

use conductor_diagnostic::counted;
use rbx_dom_weak::{
    Instance, UstrMap,
    types::{Ref, Variant},
    ustr,
};

use super::plan::Plan;
use crate::{
    Node, classes,
    place::{Place, values},
    refusal::some_of,
    release::STAMP,
};

#[derive(Debug, Default)]
pub struct Changes {
    /// Scripts, by their full names.
    pub added: Vec<String>,
    pub changed: Vec<String>,
    pub removed: Vec<String>,
    /// Instances of the place that the project has no part in.
    pub kept: usize,
    pub warnings: Vec<String>,
    pub(crate) kept_scenery: usize,
    /// The Workspace had something to stand on, and would have nothing.
    pub(crate) empties_workspace: bool,
    /// The parts that go because the project has come to own the Workspace.
    pub(crate) seized_scenery: usize,
    /// The instances of each class that are kept.
    pub(crate) kept_classes: UstrMap<usize>,
}

#[derive(Default)]
struct Notes {
    dropped: Vec<String>,
    twins: Vec<String>,
    disabled: Vec<String>,
    cut: Vec<String>,
}

impl Changes {
    pub(super) fn of(place: &Place, plan: &Plan, code: &Node) -> Self {
        let (mut changes, mut notes) = (Self::default(), Notes::default());
        changes.visit(place, plan, place.dom.root(), &mut notes);
        changes.fold_remade();
        changes.kept = changes.kept_classes.values().sum();
        let scenery = changes
            .kept_classes
            .iter()
            .filter(|it| classes::is_scenery(it.0));
        changes.kept_scenery += scenery.map(|it| it.1).sum::<usize>();
        changes.empties_workspace = empties_workspace(place, plan, code);
        let gone = plan.gone.iter().filter(|_| plan.seizes_workspace);
        changes.seized_scenery = gone
            .filter(|id| classes::is_scenery(&place[**id].class))
            .count();
        for id in &plan.dropped {
            note_built(place, &place[*id], plan, &mut notes.dropped);
        }
        let abandoned = plan.abandoned.iter().map(|id| place.path(*id)).collect();
        for (mut items, what) in [
            (
                notes.dropped,
                "These lie under a node that Rojo owns, and are dropped. If builders made them, move them out, or set \"$ignoreUnknownInstances\": true there",
            ),
            (
                notes.cut,
                "These references led to something that is dropped, and become nil",
            ),
            (
                notes.twins,
                "These stay beside a new instance of the same name and another class, as after a sync. Delete the old ones in Studio",
            ),
            (
                notes.disabled,
                "These scripts are disabled in the place, and stay so, as after a sync",
            ),
            (
                abandoned,
                "The last release shipped these and this one does not. They are not plainly code, so they stay",
            ),
        ] {
            items.sort();
            changes.warn(what, &items);
        }
        changes
    }

    pub(crate) fn warn(&mut self, what: &str, items: &[String]) {
        if !items.is_empty() {
            self.warnings
                .push(format!("{what}:\n{}", some_of(items, "\n")));
        }
    }

    /// A script that goes and comes again at one path has changed.
    fn fold_remade(&mut self) {
        let removed: BTreeSet<_> = self.removed.iter().collect();
        let remade: BTreeSet<_> = self
            .added
            .extract_if(.., |path| removed.contains(&*path))
            .collect();
        self.removed.retain(|path| !remade.contains(path));
        self.changed.extend(remade);
    }

    fn visit(&mut self, place: &Place, plan: &Plan, instance: &Instance, notes: &mut Notes) {
        let id = instance.referent();
        let is_script = classes::is_script(&instance.class);
        let matched = plan.matched.get(&id);
        if plan.gone.contains(&id) {
            self.removed.extend(is_script.then(|| place.path(id)));
        } else {
            note_cut_links(place, plan, instance, &mut notes.cut);
            if matched.is_none() && instance.name != STAMP {
                *self.kept_classes.entry(instance.class).or_default() += 1;
                self.kept_scenery +=
                    usize::from(classes::has_voxels(instance.class, &instance.properties));
            }
        }
        if let Some(matched) = matched.filter(|_| is_script) {
            let differs = |(name, ours): (_, &Variant)| {
                let theirs = instance.properties.get(name);
                values::target(ours).is_none() && theirs.is_some_and(|it| !values::same(ours, it))
            };
            if matched.node.properties.iter().any(differs) || !matched.reset.is_empty() {
                self.changed.push(place.path(id));
            }
            let disabled = ustr("Disabled");
            if instance.properties.get(&disabled) == Some(&true.into())
                && !(matched.node.properties.contains_key(&disabled)
                    || matched.reset.contains(&disabled))
            {
                notes.disabled.push(place.path(id));
            }
        }
        for child in place.children(instance) {
            self.visit(place, plan, child, notes);
        }
        if let Some(matched) = matched.filter(|it| !it.added.is_empty()) {
            let names: BTreeMap<_, _> = matched
                .added
                .iter()
                .map(|it| (&it.name, it.class))
                .collect();
            let is_twin = |child: &&Instance| {
                names
                    .get(&child.name)
                    .is_some_and(|class| *class != child.class)
                    && !plan.gone.contains(&child.referent())
                    && !plan.matched.contains_key(&child.referent())
            };
            let twins = place.children(instance).filter(is_twin);
            notes.twins.extend(twins.map(|it| described(place, it)));
            let path = place.path(id);
            matched
                .added
                .iter()
                .for_each(|node| self.note_added(node, &path));
        }
    }

    fn note_added(&mut self, node: &Node, parent: &str) {
        let dot = if parent.is_empty() { "" } else { "." };
        let path = format!("{parent}{dot}{}", node.name);
        self.added
            .extend(classes::is_script(&node.class).then(|| path.clone()));
        node.children
            .iter()
            .for_each(|child| self.note_added(child, &path));
    }
}

fn described(place: &Place, instance: &Instance) -> String {
    let path = place.path(instance.referent());
    match place.dom.descendants_of(instance.referent()).count() - 1 {
        0 => format!("{path} ({})", instance.class),
        inside => format!(
            "{path} ({}, holding {})",
            instance.class,
            counted(inside, "instance")
        ),
    }
}

/// Finds what is dropped and is neither a script, nor a folder of scripts, nor made again.
fn note_built(place: &Place, instance: &Instance, plan: &Plan, built: &mut Vec<String>) {
    let is_code = classes::is_script(&instance.class)
        || (instance.class == "Folder" && classes::holds(&place.dom, instance, classes::is_script));
    let is_remade = plan.moved(instance.referent()).is_some() && instance.class == "Folder";
    if is_code || is_remade {
        place
            .children(instance)
            .for_each(|child| note_built(place, child, plan, built));
    } else if instance.name != STAMP {
        built.push(described(place, instance));
    }
}

fn note_cut_links(place: &Place, plan: &Plan, instance: &Instance, cut: &mut Vec<String>) {
    if plan.gone.is_empty() {
        return;
    }
    let node = plan.matched.get(&instance.referent()).map(|it| it.node);
    for (name, value) in &instance.properties {
        if let Some(target) = values::target(value).filter(Ref::is_some)
            && plan.moved(target).is_none()
            && !node.is_some_and(|node| node.properties.contains_key(name))
        {
            let from = place.path(instance.referent());
            cut.push(format!("{from}.{name}, to {}", place.path(target)));
        }
    }
}

fn empties_workspace(place: &Place, plan: &Plan, code: &Node) -> bool {
    let workspace = place.service("Workspace").into_iter();
    let mut scenery = (workspace.flat_map(|it| place.dom.descendants_of(it.referent())))
        .filter(|it| {
            classes::is_scenery(&it.class) || classes::has_voxels(it.class, &it.properties)
        })
        .peekable();
    let ours = code
        .children
        .iter()
        .filter(|node| node.class == "Workspace");
    scenery.peek().is_some()
        && scenery.all(|it| plan.gone.contains(&it.referent()))
        && ours.map(Node::scenery_count).sum::<usize>() == 0
}
