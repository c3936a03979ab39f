//! Knit starts whatever registers itself, so there the question is whether a module ever does.

use std::collections::HashSet;

use conductor_model::{Exports, Method, Registration, Role, Script, Wanted};
use conductor_project::{NodeId, Target};

use super::{Context, Fault, method_fault};

const KNIT_METHODS: [&str; 2] = ["KnitInit", "KnitStart"];

/// What a Knit game loads.
pub(super) struct Knit {
    /// Modules that some require names, and instances under which one picks its module.
    required: HashSet<NodeId>,
    searched: HashSet<NodeId>,
    /// Some require could be of any module.
    requires_anything: bool,
    /// Some registration is of a table that is made elsewhere, perhaps by any module.
    registers_anything: bool,
}

impl Knit {
    pub(super) fn new(cx: &Context) -> Option<Self> {
        cx.program
            .own_scripts()
            .find(|it| !it.model.registrations.is_empty())?;
        let mut knit = Self {
            required: HashSet::new(),
            searched: HashSet::new(),
            requires_anything: false,
            registers_anything: (cx
                .program
                .own_scripts()
                .flat_map(|it| &it.model.registrations))
            .any(|it| matches!(it.table, Exports::Unknown)),
        };
        for script in cx.program.own_scripts() {
            for (require, target) in script.requires() {
                match (&require.wanted, target) {
                    (_, Target::Present(node)) => drop(knit.required.insert(*node)),
                    (Wanted::Each { under, .. } | Wanted::Inside(under), _) => {
                        match under.resolve(cx.game, script.node) {
                            Target::Present(node) => drop(knit.searched.insert(node)),
                            _ => knit.requires_anything = true,
                        }
                    }
                    (wanted, _) => knit.requires_anything |= *wanted == Wanted::Dynamic,
                }
            }
        }
        Some(knit)
    }

    pub(super) fn faults(&self, cx: &Context, script: &Script) -> Vec<Fault> {
        let Some(registration) = script.model.registrations.first() else {
            let fault = unregistered(&script.model.exports).filter(|_| !self.registers_anything);
            return fault.into_iter().collect();
        };
        let botched = |name| match Method::of(&registration.table, name) {
            method @ Method::Botched(_) => method_fault(name, method),
            _ => None,
        };
        let faults = KNIT_METHODS.into_iter().filter_map(botched);
        faults
            .chain(self.unloaded(cx, script, registration))
            .collect()
    }

    fn unloaded(
        &self,
        cx: &Context,
        script: &Script,
        registration: &Registration,
    ) -> Option<Fault> {
        let (tree, node) = (&cx.game.tree, script.node);
        if self.requires_anything
            || self.required.contains(&node)
            || tree.lineage(node).any(|id| self.searched.contains(&id))
        {
            return None;
        }
        // With no `AddServices` at all, some library that is handed a folder does the loading.
        let (folders, has_others) = cx.program.handed_folders(Some(registration.role), None);
        let first = folders
            .first()
            .filter(|_| !has_others && !folders.iter().any(|it| it.holds(tree, node)))?;
        let function = if registration.role == Role::Service {
            "AddServices"
        } else {
            "AddControllers"
        };
        let remedy = match folders
            .iter()
            .any(|it| tree.lineage(node).any(|id| id == it.node))
        {
            true => format!(
                "use `Knit.{function}Deep`, since `Knit.{function}` takes only a folder's children"
            ),
            false => format!("move it under {}", cx.game.origin(first.node).file),
        };
        let reason = "nothing loads it, so Knit never hears of it".to_owned();
        Some(Fault {
            reason,
            remedy,
            span: Some(registration.span.clone()),
        })
    }
}

fn unregistered(exports: &Exports) -> Option<Fault> {
    // A table that goes anywhere else may be registered there.
    let Exports::Table {
        open_on_load: false,
        ..
    } = exports
    else {
        return None;
    };
    let member = KNIT_METHODS
        .iter()
        .find_map(|name| exports.named(name).first())?;
    Some(Fault {
        reason: format!(
            "it has `{}`, but is never registered with Knit",
            member.name
        ),
        remedy: "make it with `Knit.CreateService` or `Knit.CreateController`".to_owned(),
        span: Some(member.span.clone()),
    })
}
