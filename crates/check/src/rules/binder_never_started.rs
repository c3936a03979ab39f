//! Nothing starts a binder, so its tag does nothing.
//!
//! The orchestrator starts a binder that a module in a boarded folder returns. Any other needs a call
//! of `Start`.
//!
//! ```lua
//! local doors = Binder.new("Door", Door) -- wrong alone
//! doors:Start()
//! ```
//!
//! The rule is silent when the binder is stored in a table or passed to a function.

use conductor_diagnostic::Diagnostic;
use conductor_model::{Binding, Callee, Script, Sides, Wanted, is_tooling};
use conductor_project::{NodeId, Target};

use super::Context;

pub const NAME: &str = "binder-never-started";

pub fn check(cx: &Context) -> Vec<Diagnostic> {
    let is_idle = |(script, binding): &(&Script, &Binding)| {
        let may_start = binding.may_be_started
            || (binding.is_exported && may_be_started_elsewhere(cx, script.node));
        !may_start
            && !is_tooling(&cx.game.tree, script.node)
            && !cx.game.config.loader.ignore.cover(&script.file.path)
    };
    let report = |(script, binding): (&Script, &Binding)| {
        Diagnostic::error(
            NAME,
            script.file.locate(binding.span.clone()),
            "nothing starts this binder",
        )
        .help("call its `Start`, or return it from a module in a boarded folder")
    };
    cx.program.bindings().filter(is_idle).map(report).collect()
}

fn may_be_started_elsewhere(cx: &Context, module: NodeId) -> bool {
    let mut ours = cx
        .roster
        .loaders
        .iter()
        .filter(|it| it.convention.is_conductor);
    let is_boarded = |node| {
        let mut ours = ours.clone();
        ours.any(|it| it.sides_of(&cx.game.tree, node) != Sides::NEITHER)
    };
    if is_boarded(module) {
        return true;
    }
    let is_module = |target: &Target| cx.program.provider(target) == Some(module);
    let starts = |script: &Script| {
        let calls_start = script.model.calls.iter().any(|call| {
            matches!(&call.callee, Callee::Member { module, name, .. } if name == "Start" && is_module(script.require(*module).1))
        });
        let loses_track = script
            .requires()
            .any(|(require, target)| match require.wanted {
                Wanted::Each { .. } | Wanted::Inside(_) | Wanted::Dynamic => true,
                _ => {
                    is_module(target)
                        && (require.escapes || require.reads.iter().any(|name| name == "Start"))
                }
            });
        let passes_on = cx
            .program
            .exports(script.node)
            .is_some_and(|(home, _)| home.node == module);
        calls_start || loses_track || (passes_on && is_boarded(script.node))
    };
    cx.program.own_scripts().any(starts) || ours.any(|it| it.has_other_folders)
}
