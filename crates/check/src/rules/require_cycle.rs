//! Modules require each other while they load.
//!
//! None of them can finish, so Roblox raises "Requested module was required recursively" or waits
//! for ever, and all code that needs them is lost with them.
//!
//! ```lua
//! -- Shop.luau, where Wallet.luau starts with require(script.Parent.Shop)
//! local Wallet = require(script.Parent.Wallet) -- wrong
//!
//! function Shop.buy(player)
//!     local Wallet = require(script.Parent.Wallet) -- runs later, so no cycle
//! end
//! ```
//!
//! A function that is called during loading counts as loading. A require behind a condition other
//! than a side guard, inside `pcall`, or in a type annotation does not count. One tangle of modules
//! is one finding, shown by a shortest cycle in it.

use std::collections::HashSet;

use conductor_diagnostic::Diagnostic;
use conductor_model::{Edge, Sides, Unit};
use petgraph::{algo::kosaraju_scc, graphmap::DiGraphMap};

use super::Context;

pub const NAME: &str = "require-cycle";

pub fn check(cx: &Context) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    // A cycle with no side guard is there on both sides.
    let mut reported = HashSet::new();
    for side in [Sides::SERVER, Sides::CLIENT] {
        let is_certain = |edge: &Edge| {
            let site = edge.site;
            site.sides.includes(side) && !(site.conditional || site.protected || edge.later)
        };
        let certain = cx.graph.edges().filter(|(_, edge)| is_certain(edge));
        let graph: DiGraphMap<Unit, ()> = certain.map(|(from, edge)| (from, edge.to)).collect();
        for tangle in kosaraju_scc(&graph) {
            if matches!(tangle[..], [only] if !graph.contains_edge(only, only)) {
                continue;
            }
            let loads = tangle
                .iter()
                .copied()
                .filter(|unit| *unit == Unit::top(unit.node));
            if let Some(start) = loads.min().filter(|start| reported.insert(*start)) {
                found.extend(report(cx, start, &tangle, is_certain));
            }
        }
    }
    found
}

fn report(
    cx: &Context,
    start: Unit,
    tangle: &[Unit],
    is_certain: impl Fn(&Edge) -> bool,
) -> Option<Diagnostic> {
    let inside: HashSet<Unit> = tangle.iter().copied().collect();
    let reached = (cx.graph).search([start], |_, edge| {
        is_certain(edge) && inside.contains(&edge.to)
    });
    let closing = |from: &Unit| {
        let mut edges = cx.graph.edges_from(*from).iter();
        let last = edges.find(|edge| edge.to == start && is_certain(edge))?;
        Some([reached.way_to(*from), vec![(*from, last)]].concat())
    };
    let cycle = tangle.iter().filter_map(closing).min_by_key(Vec::len)?;
    let crossings = cycle.iter().filter(|(from, edge)| edge.leaves(*from));
    let names: Vec<&str> = crossings.map(|(_, edge)| cx.name(edge.to.node)).collect();
    let message = format!(
        "these modules require each other while loading: {} -> {}",
        cx.name(start.node),
        names.join(" -> ")
    );
    let mut steps = cx.narrate(&cycle).into_iter();
    let finding = Diagnostic::error(NAME, steps.next()?.0, message)
        .help("move one of these requires into the function that uses it, or what both need into a third module");
    Some(steps.fold(finding, |finding, (at, note)| finding.related(at, note)))
}
