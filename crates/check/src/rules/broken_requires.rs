//! The requires that provably fail. Which rule reports one depends on why it does.

use std::collections::HashSet;

use conductor_diagnostic::{Location, nearest};
use conductor_model::{InstancePath, Origin, Program, Require, Script, Sides, Wanted};
use conductor_project::{Code, NodeId, RunContext, Step, Target, Tree};

pub struct BrokenRequire {
    pub from: NodeId,
    pub location: Location,
    pub fault: Fault,
    /// The module that a require string would name if Roblox went by the disk.
    pub on_disk: Option<NodeId>,
}

pub enum Fault {
    Absent {
        parent: NodeId,
        name: String,
    },
    NotAModule(NodeId),
    Invalid(String),
    /// The string leads somewhere in the place, but was plainly written for the disk.
    FollowsDisk,
}

pub fn find(program: &Program) -> Vec<BrokenRequire> {
    let changes = Changes::new(program);
    let mut found = Vec::new();
    for script in program.own_scripts() {
        for (require, target) in script.requires() {
            let on_disk = match &require.wanted {
                Wanted::Text(text) => program.game.resolve_beside_file(script.node, text),
                _ => None,
            };
            let tree = &program.game.tree;
            let on_disk = on_disk.filter(|node| tree[*node].is_module());
            let fault = match target {
                Target::Absent { parent, name } if !changes.might_add(tree, *parent, name) => {
                    let (parent, name) = (*parent, name.clone());
                    Fault::Absent { parent, name }
                }
                Target::Present(node) if is_no_module(tree, *node, require) => {
                    Fault::NotAModule(*node)
                }
                Target::Invalid(why) => Fault::Invalid(why.clone()),
                Target::Unknown if on_disk.is_some_and(|node| is_unambiguous(tree, node)) => {
                    Fault::FollowsDisk
                }
                _ => continue,
            };
            if !is_guarded(script, require, &fault) && !changes.excuse(tree, script.node, require) {
                found.push(BrokenRequire {
                    from: script.node,
                    location: script.locate(require),
                    fault,
                    on_disk,
                });
            }
        }
    }
    found
}

fn is_no_module(tree: &Tree, node: NodeId, require: &Require) -> bool {
    let node = &tree[node];
    // `.Value` may be a child and a property at once, and Roblox gives the property.
    let is_property = matches!(&require.wanted, Wanted::Instance(path)
        if matches!(path.steps.last(), Some(Step::Index(name))
            if node.parent.is_some_and(|id| conductor_api::has_member(&tree[id].class, name))));
    !node.is_module() && !node.stand_in && !is_property
}

fn is_unambiguous(tree: &Tree, node: NodeId) -> bool {
    tree.is_place() && !tree.lineage(node).any(|id| tree.has_namesake(id))
}

/// The code expects that the require may fail, or never runs it.
fn is_guarded(script: &Script, require: &Require, fault: &Fault) -> bool {
    let is_probed = match fault {
        Fault::Absent { name, .. } => script.model.probed_children.contains(name),
        // The test may be of the target's class, or of which runtime the code is in.
        _ => true,
    };
    let site = require.site;
    site.protected || site.sides == Sides::NEITHER || (site.conditional && is_probed)
}

/// What the game's code does to the tree while it runs.
#[derive(Default)]
struct Changes {
    moved: HashSet<NodeId>,
    moved_from: HashSet<NodeId>,
    filled: HashSet<NodeId>,
    /// The game runs code that has no model: packages, scripts in model files, modules by asset id.
    has_unseen_code: bool,
}

impl Changes {
    fn new(program: &Program) -> Self {
        let game = program.game;
        let mut requires = program
            .scripts
            .iter()
            .flat_map(|script| &script.model.requires);
        let mut changes = Self {
            has_unseen_code: !game.layout.missing_packages.is_empty()
                || game.scripts().any(|(.., file)| file.in_package)
                || game.tree.nodes().any(|(_, node)| node.code == Code::Opaque)
                || requires.any(|require| require.wanted == Wanted::AssetId),
            ..Self::default()
        };
        for script in &program.scripts {
            let nodes = |paths: &[InstancePath]| {
                let node = |path: &InstancePath| match path.resolve(program.game, script.node) {
                    Target::Present(node) => Some(node),
                    _ => None,
                };
                paths.iter().filter_map(node).collect::<Vec<_>>()
            };
            changes.moved.extend(nodes(&script.model.moved));
            changes.moved_from.extend(nodes(&script.model.moved_from));
            changes.filled.extend(nodes(&script.model.filled));
        }
        changes
    }

    /// Whether `parent` might have a child called `name` by the time that it is looked for.
    fn might_add(&self, tree: &Tree, parent: NodeId, name: &str) -> bool {
        let is_service = tree.is_place() && tree[parent].parent == Some(Tree::ROOT);
        let is_typo = || {
            nearest(
                name,
                tree[parent].children.iter().map(|id| &*tree[*id].name),
            )
            .is_some()
        };
        self.filled.contains(&parent)
            // Whoever copies something tends to add to the copy.
            || self.moved.contains(&parent)
            || is_template(tree, parent)
            // Libraries such as Cmdr put modules of their own straight into a service.
            || (is_service && self.has_unseen_code && !is_typo())
    }

    /// Whether the require climbs out of something that is put elsewhere before it runs.
    fn excuse(&self, tree: &Tree, from: NodeId, require: &Require) -> bool {
        let lineage: Vec<NodeId> = tree.lineage(from).collect();
        let climbed = levels_climbed(tree, &lineage, &require.wanted);
        lineage
            .iter()
            .take(climbed)
            .enumerate()
            .any(|(level, node)| {
                let above = &lineage[level + 1..];
                self.moved.contains(node)
                    || above.iter().any(|id| self.moved_from.contains(id))
                    || is_template(tree, *node)
            })
    }
}

/// How far above its script a path reaches.
fn levels_climbed(tree: &Tree, lineage: &[NodeId], wanted: &Wanted) -> usize {
    match wanted {
        Wanted::Instance(path) if path.origin == Origin::Script => {
            let mut level = 0;
            for step in &path.steps {
                level += match step {
                    Step::Parent => 1,
                    Step::Ancestor(name) => (lineage.iter().skip(level + 1))
                        .position(|id| tree[*id].name == *name)
                        .map_or(0, |above| above + 1),
                    _ => break,
                };
            }
            level
        }
        Wanted::Text(text) => {
            let ups = text.split('/').filter(|part| *part == "..").count();
            ups + usize::from(text.starts_with('.'))
        }
        _ => 0,
    }
}

/// A script that Roblox would not start where it is, and which must be a template for copies.
fn is_template(tree: &Tree, id: NodeId) -> bool {
    let node = &tree[id];
    let Some(service) = tree.service_of(id) else {
        return node.disabled;
    };
    let is_copied = tree.lineage(id).any(|id| tree.is_starter_container(id));
    let starts = match (node.class.as_str(), node.run_context) {
        ("Script", RunContext::Legacy) => {
            is_copied || matches!(&*service.class, "Workspace" | "ServerScriptService")
        }
        ("Script", _) => service.class != "ServerStorage",
        ("LocalScript", _) => is_copied || service.class == "ReplicatedFirst",
        _ => return false,
    };
    node.disabled || !starts
}
