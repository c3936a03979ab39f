//! Code that a client runs requires a module that clients cannot see.
//!
//! What lies in ServerScriptService and ServerStorage never reaches a client, so the require fails
//! or waits for ever there, while the same code works on the server.
//!
//! ```lua
//! -- ReplicatedStorage.Loot, which a LocalScript requires
//! local DropRates = require(ServerScriptService.DropRates) -- wrong
//!
//! if RunService:IsServer() then
//!     local DropRates = require(ServerScriptService.DropRates)
//! end
//! ```
//!
//! The search starts at client scripts and at the modules in ReplicatedFirst, StarterGui and
//! StarterPlayerScripts or under the client's boarded folders, and follows requires and calls. `IsServer`, `IsClient` and `Players.LocalPlayer` are
//! understood through variables, `not`, `and`, `or`, early returns and `assert`. In shared code, any
//! other condition might be a side guard too, so nothing behind it is reported.

use std::collections::HashSet;

use conductor_diagnostic::Diagnostic;
use conductor_model::{
    FunctionId, Origin, Reached, Require, Script, Sides, Site, Unit, Wanted, is_tooling,
};
use conductor_project::{NodeId, Step, Target, paths};

use super::Context;

pub const NAME: &str = "client-requires-server";

const SERVER_ONLY: [&str; 2] = ["ServerScriptService", "ServerStorage"];

pub fn check(cx: &Context) -> Vec<Diagnostic> {
    if !cx.game.tree.is_place() {
        return Vec::new();
    }
    let mut starts: Vec<&Script> = cx.program.own_scripts().collect();
    let server_homes: HashSet<NodeId> = (cx.game.tree.nodes())
        .filter(|(id, node)| node.class == "Script" && !cx.program.is_client_script(*id))
        .filter_map(|(_, node)| node.parent)
        .collect();
    starts.retain(|script| is_client_only(cx, script.node, &server_homes));
    // A chain that starts at a script is the clearer one.
    starts.sort_by_key(|script| cx.game.tree[script.node].is_module());
    let units = starts.iter().flat_map(|script| {
        let (node, functions) = (script.node, 0..script.model.function_count);
        functions.map(move |id| Unit {
            node,
            function: FunctionId(id),
        })
    });
    let reached = cx.graph.search(units, |from, edge| {
        let enters_server =
            hidden_in(cx, edge.to.node).is_some() && hidden_in(cx, from.node).is_none();
        runs_on_client(cx, from.node, edge.site) && !enters_server
    });

    let mut found = Vec::new();
    for script in cx.program.own_scripts() {
        for (require, target) in script.requires() {
            let unit = Unit {
                node: script.node,
                function: require.site.function,
            };
            if reached.contains(unit)
                && runs_on_client(cx, script.node, require.site)
                && let Some(service) = hidden_service(cx, script.node, require, target)
            {
                found.push(report(cx, &reached, unit, script, require, service));
            }
        }
    }
    found
}

/// `server_homes` are the parents of server scripts, which may require the modules around them.
fn is_client_only(cx: &Context, node: NodeId, server_homes: &HashSet<NodeId>) -> bool {
    let tree = &cx.game.tree;
    let is_client_container = |id: NodeId| {
        matches!(
            &*tree[id].class,
            "StarterPlayerScripts" | "StarterGui" | "ReplicatedFirst"
        )
    };
    let mut loaders = cx
        .roster
        .loaders
        .iter()
        .filter(|it| it.convention.is_conductor);
    let is_loaded_on_client = loaders.any(|it| it.sides_of(tree, node) == Sides::CLIENT);
    cx.program.is_client_script(node)
        || (tree[node].is_module()
            && !is_tooling(tree, node)
            && (is_loaded_on_client || tree.lineage(node).any(is_client_container))
            && !tree.lineage(node).any(|id| server_homes.contains(&id)))
}

fn runs_on_client(cx: &Context, node: NodeId, site: Site) -> bool {
    site.sides.includes(Sides::CLIENT)
        && !site.protected
        && (!site.conditional || cx.program.is_client_script(node))
}

fn hidden_in(cx: &Context, node: NodeId) -> Option<&'static str> {
    let service = cx.game.tree.service_of(node)?;
    SERVER_ONLY
        .into_iter()
        .find(|class| *class == service.class)
}

fn hidden_service(
    cx: &Context,
    from: NodeId,
    require: &Require,
    target: &Target,
) -> Option<&'static str> {
    let named = match &require.wanted {
        Wanted::Instance(path) | Wanted::Inside(path) | Wanted::Each { under: path, .. } => {
            match (path.origin, path.steps.first()) {
                (
                    Origin::Game,
                    Some(Step::Service(name) | Step::Index(name) | Step::Child(name)),
                ) => Some(name.as_str()),
                _ => None,
            }
        }
        Wanted::Text(text) => text
            .strip_prefix("@game/")
            .and_then(|path| path.split('/').next()),
        _ => None,
    };
    match (named, target) {
        (Some(name), _) => SERVER_ONLY.into_iter().find(|class| *class == name),
        // A script kept on the server is copied to the client along with what lies around it.
        (None, Target::Present(node)) if hidden_in(cx, from).is_none() => hidden_in(cx, *node),
        _ => None,
    }
}

fn report(
    cx: &Context,
    reached: &Reached,
    unit: Unit,
    script: &Script,
    require: &Require,
    service: &str,
) -> Diagnostic {
    let way = reached.way_to(unit);
    let first = way.first().map_or(unit, |(from, _)| *from).node;
    let ending = if cx.program.is_client_script(first) {
        ".client"
    } else {
        ""
    };
    let first = format!("{}{ending}", cx.name(first));
    let crossings = way.iter().filter(|(from, edge)| edge.leaves(*from));
    let wanted = match &require.wanted {
        Wanted::Instance(path) => path.last_name().unwrap_or(service),
        Wanted::Text(text) => paths::name_of(text),
        _ => service,
    };
    let between = crossings.map(|(_, edge)| cx.name(edge.to.node));
    let chain: Vec<&str> = [&*first]
        .into_iter()
        .chain(between)
        .chain([wanted])
        .collect();
    let message = format!(
        "clients cannot see {service}, but reach this require: {}",
        chain.join(" -> ")
    );
    let finding = Diagnostic::error(NAME, script.locate(require), message)
        .help("move the module to ReplicatedStorage, or require it behind `if RunService:IsServer() then`");
    let steps = cx.narrate(&way).into_iter();
    steps.fold(finding, |finding, (at, note)| finding.related(at, note))
}
