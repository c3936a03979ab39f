//! A component requires a controller, the player's data or the network.
//!
//! It can then be drawn only in a running game, so its story does not open, and it changes without its
//! props changing. Hand it a `UIValue` for what it shows, and a function for what it asks for.
//!
//! ```lua
//! local ShopController = require(script.Parent.ShopController) -- wrong
//!
//! local function Shop(props: { items: UIValue.UIValue<{ Item }>, onBuy: (id: string) -> () })
//! ```
//!
//! A component is a module that requires React, and neither boards nor mounts anything. The rule follows
//! requires through other modules, and applies to games that use `UIValue` or `Screen`. The module that a
//! schema's `TypesOutput` names is not the network, so props can have the schema's types.

use std::collections::{HashMap, VecDeque};

use conductor_diagnostic::Diagnostic;
use conductor_model::{Callee, Require, Script, Topic, is_tooling};
use conductor_net::header::{Author, author};
use conductor_project::{NodeId, RUNTIME_FOLDER, Target};

use super::{Context, react_ui};

pub const NAME: &str = "component-reaches-state";

const NETWORK: &str = "the network";
const RUNTIME_STATE: [(&str, &str); 3] = [
    ("Mirror", "the player's data"),
    ("Console", NETWORK),
    ("Network.luau", NETWORK),
];

/// What requiring a module leads to, and the next module on the way there.
type Leads = HashMap<NodeId, (&'static str, Option<NodeId>)>;

pub fn check(cx: &Context) -> Vec<Diagnostic> {
    if !react_ui::is_adopted(cx) {
        return Vec::new();
    }
    let mut leads = sources(cx);
    let (components, others): (Vec<&Script>, Vec<&Script>) = (cx.program.own_scripts())
        .partition(|it| is_component(cx, it) && !leads.contains_key(&it.node));
    spread(cx, &others, &mut leads);

    let mut found = Vec::new();
    for component in components {
        let name = cx.name(component.node);
        for (require, module) in modules(component) {
            let Some((what, _)) = leads.get(&module) else {
                continue;
            };
            let way = std::iter::successors(Some(module), |node| leads[node].1);
            let way: Vec<&str> = way.map(|node| cx.name(node)).collect();
            let message = format!("the component {name} reaches {what}: {}", way.join(" -> "));
            found.push(Diagnostic::error(NAME, component.locate(require), message));
        }
        // One that fires a remote itself needs no require to do so.
        let mut mentions = component.model.mentions.iter();
        if let Some(event) = mentions.find(|it| it.topic == Topic::Event)
            && !modules(component).any(|(_, module)| leads.contains_key(&module))
        {
            let message = format!("the component {name} reaches {NETWORK}: {}", event.name);
            found.push(Diagnostic::error(
                NAME,
                component.file.locate(event.at..event.at),
                message,
            ));
        }
    }
    let help = "have a controller pass it a UIValue or a function as a prop; for a type alone, use \
                `typeof(require(...))`, or the module that the schema's `TypesOutput` names";
    found.into_iter().map(|it| it.help(help)).collect()
}

fn is_component(cx: &Context, script: &Script) -> bool {
    let mounts = script.model.calls.iter().any(|call| {
        matches!(&call.callee, Callee::Member { name, .. } if name == "mount" || name == "createRoot")
    });
    cx.game.tree[script.node].is_module()
        && !is_tooling(&cx.game.tree, script.node)
        && !mounts
        && modules(script).any(|(_, module)| cx.name(module) == "React")
}

/// The modules that are a controller, the data or the network.
fn sources(cx: &Context) -> Leads {
    let runtime = RUNTIME_STATE.iter().filter_map(|(path, what)| {
        Some((cx.game.node_at(&format!("{RUNTIME_FOLDER}/{path}"))?, *what))
    });
    let boarded = cx
        .roster
        .boarded
        .iter()
        .map(|it| (it.script.node, "a controller"));
    let all = runtime.chain(boarded);
    all.map(|(node, what)| (node, (what, None))).collect()
}

/// Adds each of `scripts` that leads to a source, by its shortest way.
fn spread(cx: &Context, scripts: &[&Script], leads: &mut Leads) {
    let mut users: HashMap<NodeId, Vec<NodeId>> = HashMap::new();
    for script in scripts {
        if is_network_module(script.file.text_or_empty())
            || !script.mentioned(Topic::Event).is_empty()
        {
            leads.entry(script.node).or_insert((NETWORK, None));
        }
        for (_, module) in modules(script) {
            users.entry(module).or_default().push(script.node);
        }
    }
    let nodes = cx.game.tree.nodes().map(|(node, _)| node);
    let mut queue: VecDeque<NodeId> = nodes.filter(|node| leads.contains_key(node)).collect();
    while let Some(module) = queue.pop_front() {
        let what = leads[&module].0;
        for user in users.remove(&module).unwrap_or_default() {
            leads.entry(user).or_insert_with(|| {
                queue.push_back(user);
                (what, Some(module))
            });
        }
    }
}

/// A schema's module of types has the same header as each side's, and no remote.
fn is_network_module(text: &str) -> bool {
    let listens = || text.contains("OnClientEvent") || text.contains("OnServerEvent");
    author(text) != Author::Unknown && listens()
}

fn modules<'a>(script: &'a Script) -> impl Iterator<Item = (&'a Require, NodeId)> {
    script
        .requires()
        .filter_map(|(require, target)| match target {
            Target::Present(module) => Some((require, *module)),
            _ => None,
        })
}
