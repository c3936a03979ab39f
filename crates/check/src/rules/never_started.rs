//! A module looks meant to board, and will not.
//!
//! With no registration, nothing complains at run time: the game boots without it. The finding says
//! which half is wrong, the module's name and place or its methods.
//!
//! ```lua
//! -- src/server/ShopService.luau
//! function ShopService.onInit() end
//! function ShopService.OnStart() end -- wrong: the method is onStart
//! ```
//!
//! It covers a missing or misspelt method, a missing or misspelt suffix, and a module outside the
//! folders that the loader is handed. With Knit it covers a misspelt `KnitInit` or `KnitStart`, such a
//! method on a table that is never registered, and a service or controller that nothing loads.
//!
//! A game with no loader that Conductor knows hears nothing from this rule. Nor does a module whose
//! lifecycle method the game calls itself. List any other that is not meant to board under `ignore`
//! in the `[loader]` table of `conductor.toml`.

mod knit;

use std::{collections::HashSet, ops::Range};

use conductor_diagnostic::{Diagnostic, nearest};
use conductor_model::{Callee, Convention, Exports, Loader, Method, Script, Sides};
use conductor_project::{NodeId, config::Needs};

use self::knit::Knit;
use super::Context;

pub const NAME: &str = "never-started";

/// One reason why a module does not board.
struct Fault {
    reason: String,
    remedy: String,
    /// `None` for the module as a whole.
    span: Option<Range<usize>>,
}

pub fn check(cx: &Context) -> Vec<Diagnostic> {
    let tree = &cx.game.tree;
    let boarded: HashSet<NodeId> = cx.roster.boarded.iter().map(|it| it.script.node).collect();
    let called = called_members(cx);
    let knit = Knit::new(cx);
    let mut found = Vec::new();
    for script in cx.program.shipped_scripts() {
        if !tree[script.node].is_module() || cx.game.config.loader.ignore.cover(&script.file.path) {
            continue;
        }
        let is_called = |name: &str| called.contains(&(script.node, name));
        let mut faults = knit
            .as_ref()
            .map_or(Vec::new(), |knit| knit.faults(cx, script));
        if faults.is_empty() && script.model.registrations.is_empty() {
            let judge = |loader: &Loader| match boarded.contains(&script.node) {
                true => misspelt(loader, &script.model.exports, &is_called),
                false if loader.convention.methods().any(is_called) => Vec::new(),
                false => obstacles(cx, loader, script),
            };
            faults = cx
                .roster
                .loaders
                .iter()
                .map(judge)
                .find(|it| !it.is_empty())
                .unwrap_or_default();
        }
        found.extend(report(cx, script, faults));
    }
    found
}

fn report(cx: &Context, script: &Script, faults: Vec<Fault>) -> Option<Diagnostic> {
    let span = faults.iter().find_map(|fault| fault.span.clone());
    let span = span.or(script.model.returns_at.clone()).unwrap_or_default();
    let (reasons, remedies): (Vec<_>, Vec<_>) =
        faults.into_iter().map(|it| (it.reason, it.remedy)).unzip();
    let message = format!(
        "`{}` will not start: {}",
        cx.name(script.node),
        reasons.join(", and ")
    );
    let help = format!(
        "{}; or, if that is deliberate, list it under [loader] `ignore` in conductor.toml",
        remedies.join(", and ")
    );
    (!reasons.is_empty())
        .then(|| Diagnostic::error(NAME, script.file.locate(span), message).help(help))
}

/// The members that the game's code calls on other modules, by hand.
fn called_members<'a>(cx: &Context<'a>) -> HashSet<(NodeId, &'a str)> {
    let mut called = HashSet::new();
    for script in cx.program.shipped_scripts() {
        for call in &script.model.calls {
            if let Callee::Member { module, name, .. } = &call.callee {
                let provider = cx.program.provider(script.require(*module).1);
                called.extend(provider.map(|node| (node, name.as_str())));
            }
        }
    }
    called
}

/// Why a module that did not board did not, if it was meant to.
fn obstacles(cx: &Context, loader: &Loader, script: &Script) -> Vec<Fault> {
    let (convention, name) = (&loader.convention, cx.name(script.node));
    let exports = &script.model.exports;
    let methods: Vec<(&str, Method)> = convention
        .methods()
        .map(|name| (name, Method::of(exports, name)))
        .collect();
    let is_written = |(name, method): &&(&str, Method)| match method {
        Method::Present(_) => true,
        Method::Botched(member) => member.name.eq_ignore_ascii_case(name),
        _ => false,
    };
    let written = methods.iter().filter(is_written).count();
    let is_inside =
        loader.has_other_folders || loader.sides_of(&cx.game.tree, script.node) != Sides::NEITHER;
    let near_suffix = near_suffix(convention, name);
    let has_suffix = convention.accepts_name(name);
    let is_meant = match (has_suffix, is_inside) {
        _ if convention.suffixes.is_empty() => is_inside && written > 0,
        (true, true) => written > 0 || convention.needs == Needs::Both,
        (true, false) => written > 0,
        // Other loaders' method names, such as `Start`, are too common to tell by.
        (false, _) if !convention.is_conductor => is_inside && written > 0 && near_suffix.is_some(),
        (false, _) => written == methods.len() || (written > 0 && near_suffix.is_some()),
    };
    if !is_meant {
        return Vec::new();
    }

    let mut faults = Vec::new();
    if !convention.accepts_methods(exports) && !matches!(exports, Exports::Forward(_)) {
        faults.extend(
            methods
                .iter()
                .filter_map(|(name, method)| method_fault(name, *method)),
        );
    }
    if !has_suffix {
        let suffixes: Vec<_> = convention
            .suffixes
            .iter()
            .map(|it| format!("`{it}`"))
            .collect();
        faults.push(Fault {
            reason: format!("its name does not end in {}", suffixes.join(" or ")),
            remedy: near_suffix.map_or("rename it".to_owned(), |name| {
                format!("rename it to `{name}`")
            }),
            span: None,
        });
    }
    if !is_inside {
        let folders: Vec<_> = loader
            .folders
            .iter()
            .map(|it| cx.game.origin(it.node).file)
            .collect();
        faults.push(Fault {
            reason: "it is outside the folders that the loader is handed".to_owned(),
            remedy: match folders.is_empty() {
                true => "call `Conductor.start` with its folder".to_owned(),
                false => format!("move it under {}", folders.join(" or ")),
            },
            span: None,
        });
    }
    faults
}

/// A module that boards on one method may still have the other misspelt.
fn misspelt(loader: &Loader, exports: &Exports, is_called: &impl Fn(&str) -> bool) -> Vec<Fault> {
    let fault = |name| match Method::of(exports, name) {
        method @ Method::Botched(member)
            if member.name.eq_ignore_ascii_case(name) && !is_called(&member.name) =>
        {
            method_fault(name, method)
        }
        _ => None,
    };
    loader.convention.methods().filter_map(fault).collect()
}

fn method_fault(name: &str, method: Method) -> Option<Fault> {
    let (reason, remedy, span) = match method {
        Method::Present(_) | Method::Unknown => return None,
        Method::Missing => (
            format!("it returns no `{name}`"),
            format!("add `{name}`, even if empty"),
            None,
        ),
        Method::Botched(member) if member.name == name => (
            format!("its `{name}` is not a function"),
            format!("make `{name}` one"),
            Some(&member.span),
        ),
        Method::Botched(member) => (
            format!("its method is spelt `{}`, not `{name}`", member.name),
            format!("rename the method to `{name}`"),
            Some(&member.span),
        ),
    };
    Some(Fault {
        reason,
        remedy,
        span: span.cloned(),
    })
}

/// The name with its misspelt suffix put right.
fn near_suffix(convention: &Convention, name: &str) -> Option<String> {
    convention.suffixes.iter().find_map(|suffix| {
        let lengths = [
            suffix.len(),
            suffix.len() + 1,
            suffix.len().saturating_sub(1),
        ];
        let splits = lengths
            .into_iter()
            .filter_map(|length| name.split_at_checked(name.len().checked_sub(length)?));
        let near: Vec<_> = splits
            .filter(|(_, ending)| nearest(ending, [suffix.as_str()]).is_some())
            .collect();
        let starts_word = |(_, ending): &&(&str, &str)| ending.starts_with(char::is_uppercase);
        let (stem, _) = near.iter().find(starts_word).or(near.first())?;
        Some(format!("{stem}{suffix}"))
    })
}
