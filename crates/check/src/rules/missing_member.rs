//! Code calls a function that the module it required provably lacks.
//!
//! This is what a rename or a deletion leaves behind. Nothing fails until that line runs, which may
//! be just after a player has been charged. It is found in every type-checking mode.
//!
//! ```lua
//! local Worlds = require(script.Parent.Worlds) -- defines Worlds.reset
//! Worlds.resetAll(player) -- wrong
//! Worlds.reset(player)
//! ```
//!
//! The rule is silent wherever members can be added at run time: when the module does not return a
//! table made in its own file, has a metatable, is assigned computed keys, or is passed to or stored
//! in anything by any script. It is also silent when the calling file tests for the member, and when
//! a loader that requires modules in a loop could be giving them one of that name.

use std::collections::{HashMap, HashSet};

use conductor_diagnostic::{Diagnostic, Location, nearest};
use conductor_model::{Callee, Exports, Member, Origin, Script, Sides, Wanted};
use conductor_project::{NodeId, Target, Tree};

use super::Context;

pub const NAME: &str = "missing-member";

pub fn check(cx: &Context) -> Vec<Diagnostic> {
    let additions = Additions::new(cx);
    let mut found = Vec::new();
    for script in cx.program.own_scripts() {
        for call in member_calls(cx, script) {
            let Exports::Table {
                members,
                open: false,
                ..
            } = &call.module.model.exports
            else {
                continue;
            };
            if call.module.model.exports.named(call.name).is_empty()
                && !additions.might_add(&cx.game.tree, call.module.node, call.name)
                && !is_tested(cx, script, &call)
            {
                found.push(report(cx, script, &call, members));
            }
        }
    }
    found
}

struct MemberCall<'a> {
    module: &'a Script<'a>,
    name: &'a str,
    is_method: bool,
    span: std::ops::Range<usize>,
}

fn member_calls<'a>(cx: &'a Context, script: &'a Script) -> impl Iterator<Item = MemberCall<'a>> {
    let calls = script.model.calls.iter();
    calls
        .filter(|call| call.site.sides != Sides::NEITHER)
        .filter_map(|call| {
            let Callee::Member {
                module,
                name,
                is_method,
            } = &call.callee
            else {
                return None;
            };
            Some(MemberCall {
                module: cx
                    .program
                    .script(cx.program.provider(script.require(*module).1)?)?,
                name,
                is_method: *is_method,
                span: call.span.clone(),
            })
        })
}

fn is_tested(cx: &Context, script: &Script, call: &MemberCall) -> bool {
    script.requires().any(|(require, target)| {
        require.reads.iter().any(|name| name == call.name)
            && cx.program.provider(target) == Some(call.module.node)
    })
}

/// What other files can add to each module.
#[derive(Default)]
struct Additions<'a> {
    anything: HashSet<NodeId>,
    named: HashSet<(NodeId, &'a str)>,
    /// The instances under which a loader picks modules, and whether it can add any member at all.
    loaded: HashMap<NodeId, bool>,
    /// Names that are assigned on something that might be a loader's module.
    foreign: HashSet<&'a str>,
}

impl<'a> Additions<'a> {
    fn new(cx: &'a Context) -> Self {
        let mut additions = Self::default();
        for script in &cx.program.scripts {
            additions.note_requires(cx, script);
            additions
                .foreign
                .extend(script.model.foreign_writes.iter().map(String::as_str));
            for call in member_calls(cx, script).filter(|call| call.is_method) {
                let definitions = call.module.model.exports.named(call.name);
                if definitions.iter().any(|member| member.reshapes_receiver) {
                    additions.anything.insert(call.module.node);
                }
            }
        }
        additions
    }

    fn note_requires(&mut self, cx: &Context, script: &'a Script) {
        for (require, target) in script.requires() {
            let writes = require.writes.iter().map(String::as_str);
            let is_loader = matches!(require.wanted, Wanted::Each { .. } | Wanted::Inside(_));
            let folder = match &require.wanted {
                Wanted::Each { under, .. } | Wanted::Inside(under)
                    if under.origin != Origin::Foreign =>
                {
                    under.resolve(cx.game, script.node)
                }
                Wanted::Each { .. } | Wanted::Inside(_) | Wanted::Dynamic => {
                    Target::Present(Tree::ROOT)
                }
                Wanted::AssetId => continue,
                Wanted::Instance(_) | Wanted::Text(_) => {
                    if let Some(module) = cx.program.provider(target) {
                        self.named.extend(writes.map(|name| (module, name)));
                        if require.escapes || require.reshaped {
                            self.anything.insert(module);
                        }
                    }
                    continue;
                }
            };
            if let Target::Present(folder) = folder {
                *self.loaded.entry(folder).or_default() |= require.reshaped
                    || (require.escapes && script.model.reshapes_foreign)
                    || (require.handed_over && is_loader);
                self.foreign.extend(writes);
            }
        }
    }

    fn might_add(&self, tree: &Tree, module: NodeId, name: &str) -> bool {
        let mut loaders = tree.lineage(module).filter_map(|id| self.loaded.get(&id));
        self.anything.contains(&module)
            || self.named.contains(&(module, name))
            || loaders.any(|reshapes| *reshapes || self.foreign.contains(name))
    }
}

fn report(cx: &Context, script: &Script, call: &MemberCall, members: &[Member]) -> Diagnostic {
    let (module, name) = (cx.name(call.module.node), call.name);
    let message = format!("`{module}` has no member `{name}`, so this call fails when it runs");
    let help = match nearest(name, members.iter().map(|member| member.name.as_str())) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("add `{name}` to the module, or call what replaced it"),
    };
    Diagnostic::error(NAME, script.file.locate(call.span.clone()), message)
        .related(
            Location::file(&call.module.file.path),
            format!("`{module}` is defined here"),
        )
        .help(help)
}
