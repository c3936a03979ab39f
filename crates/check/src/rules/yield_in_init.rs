//! A module's init method reaches a call that yields.
//!
//! Every module after it waits, and none starts until it is done. If the wait never ends, the game
//! never boots.
//!
//! ```lua
//! function ShopService.onInit()
//!     prices = store:GetAsync("prices") -- wrong
//! end
//!
//! function ShopService.onStart()
//!     prices = store:GetAsync("prices")
//! end
//! ```
//!
//! Calls are followed through helpers, other modules and `pcall`, and the finding shows the chain.
//! `task.wait`, `:Wait()`, a promise's `:await()` and the engine's yielding methods all count.
//!
//! Work handed to `task.spawn`, `task.defer`, `task.delay` or a connection is fine. So is
//! `WaitForChild` on something that the project puts there. Under loaders other than Conductor's,
//! `WaitForChild` counts only when the child is provably absent.

use std::collections::HashSet;

use conductor_diagnostic::Diagnostic;
use conductor_model::{Boarded, Edge, FunctionId, InstancePath, Script, Sides, Unit, Yield};
use conductor_project::{NodeId, Target};

use super::Context;

pub const NAME: &str = "yield-in-init";

pub fn check(cx: &Context) -> Vec<Diagnostic> {
    let at_load = cx
        .graph
        .edges()
        .filter(|(from, _)| from.function == FunctionId::TOP);
    let loaded: HashSet<NodeId> = at_load.map(|(_, edge)| edge.to.node).collect();
    let mut found = Vec::new();
    for module in &cx.roster.boarded {
        let Some((method, init)) = &module.init else {
            continue;
        };
        // Requiring a module that has loaded already runs none of its code.
        let is_loaded = |node| {
            let mut loaders = cx.roster.loaders.iter();
            loaded.contains(&node)
                || loaders.any(|it| it.sides_of(&cx.game.tree, node) != Sides::NEITHER)
        };
        let runs_now = |edge: &Edge| {
            !edge.later
                && edge.site.sides & module.sides != Sides::NEITHER
                && !(edge.is_require() && is_loaded(edge.to.node))
        };
        for (script, call) in yields_in(cx, module, *init) {
            found.push(report(
                module,
                method,
                script.file.locate(call.span.clone()),
                call,
            ));
        }
        for first in cx
            .graph
            .edges_from(*init)
            .iter()
            .filter(|edge| runs_now(edge))
        {
            let reached = cx
                .graph
                .search([first.to], |_, edge| runs_now(edge) && edge.to != *init);
            let first_yield = |unit: &Unit| Some((*unit, yields_in(cx, module, *unit).next()?));
            let Some((unit, (script, call))) = reached.units().iter().find_map(first_yield) else {
                continue;
            };
            let steps = cx.narrate(&[vec![(*init, first)], reached.way_to(unit)].concat());
            let Some((start, _)) = steps.first() else {
                continue;
            };
            let finding = report(module, method, start.clone(), call);
            let finding = steps
                .into_iter()
                .fold(finding, |it, (at, note)| it.related(at, note));
            found.push(finding.related(
                script.file.locate(call.span.clone()),
                format!("`{}` yields here", call.name),
            ));
        }
    }
    found
}

fn yields_in<'a>(
    cx: &'a Context,
    module: &'a Boarded,
    unit: Unit,
) -> impl Iterator<Item = (&'a Script<'a>, &'a Yield)> {
    cx.program
        .script(unit.node)
        .into_iter()
        .flat_map(move |script| {
            let counts = move |call: &&Yield| {
                call.site.function == unit.function
                    && call.site.sides & module.sides != Sides::NEITHER
                    && call
                        .unless_present
                        .as_ref()
                        .is_none_or(|child| may_wait(cx, module, unit.node, child))
            };
            script
                .model
                .yields
                .iter()
                .filter(counts)
                .map(move |call| (script, call))
        })
}

fn may_wait(cx: &Context, module: &Boarded, from: NodeId, child: &InstancePath) -> bool {
    match child.resolve(cx.game, from) {
        Target::Present(_) => false,
        Target::Absent { .. } => true,
        // A player has these before any of its scripts run.
        _ => {
            module.by_conductor && !matches!(child.last_name(), Some("PlayerGui" | "PlayerScripts"))
        }
    }
}

fn report(
    module: &Boarded,
    method: &str,
    location: conductor_diagnostic::Location,
    call: &Yield,
) -> Diagnostic {
    let message = format!(
        "`{method}` of {} reaches `{}`, which yields and holds up the boot",
        module.name, call.name
    );
    Diagnostic::error(NAME, location, message)
        .help("move the wait to the start method, or hand it to `task.spawn`")
}
