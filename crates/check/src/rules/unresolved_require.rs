//! A `require` names something that is provably not a module of the game.
//!
//! The script stops at that line, and so does every script that requires it. With `WaitForChild`
//! it waits for ever instead, with no error at all.
//!
//! ```lua
//! local Prices = require(script.Parent.Prcies) -- wrong: the file is Prices.luau
//! local Prices = require(script.Parent.Prices)
//! ```
//!
//! Require strings follow the instance tree, as in Roblox, and not the folders on the disk.
//!
//! The rule is silent wherever the module might be there when the game runs:
//!
//! - under an instance whose unknown children Rojo keeps, since the place may own it;
//! - under a model file, a missing package or an optional path;
//! - under an instance that the game's code parents things to, or copies;
//! - straight under a service, when a package or a model's script might put it there;
//! - when the path climbs out of a script that is cloned or moved before it runs;
//! - inside `pcall`, or behind a `FindFirstChild` test for the same name.

use conductor_diagnostic::{Diagnostic, nearest};
use conductor_project::{NodeId, config::Level, paths};

use super::{
    Context,
    broken_requires::{BrokenRequire, Fault},
    duplicate_sibling, init_wrong_case,
};

pub const NAME: &str = "unresolved-require";

pub fn check(cx: &Context) -> Vec<Diagnostic> {
    let is_on = |rule| cx.game.config.level(rule) != Some(Level::Off);
    let misnamed = init_wrong_case::misnamed(cx);
    let has_deeper_cause = |broken: &&BrokenRequire| {
        (is_on(duplicate_sibling::NAME) && duplicate_sibling::culprit(cx, broken).is_some())
            || (is_on(init_wrong_case::NAME) && misnamed.iter().any(|it| it.breaks(broken)))
    };
    let alone = cx.broken_requires.iter().filter(|it| !has_deeper_cause(it));
    alone.map(|broken| report(cx, broken)).collect()
}

fn report(cx: &Context, broken: &BrokenRequire) -> Diagnostic {
    let tree = &cx.game.tree;
    let (message, help) = match (&broken.fault, broken.on_disk) {
        (_, Some(module)) => (
            format!(
                "this path exists on disk but not in the game tree, where the module is `{}`",
                tree.full_name(module)
            ),
            format!(
                "Roblox follows the tree: write `{}`",
                require_string(cx, broken.from, module)
            ),
        ),
        (Fault::Absent { parent, name }, _) => (
            format!("`{}` has no child named `{name}`", tree.full_name(*parent)),
            suggest(cx, *parent, name),
        ),
        (Fault::NotAModule(node), _) => (
            format!(
                "`{}` is a {}, not a ModuleScript",
                tree.full_name(*node),
                tree[*node].class
            ),
            match tree[*node].class.as_str() {
                "Folder" => "require a module inside it, or give the folder an init.luau",
                _ => "only a ModuleScript can be required",
            }
            .to_owned(),
        ),
        (Fault::Invalid(why), _) => (why.clone(), "correct the start of the path".to_owned()),
        (Fault::FollowsDisk, None) => unreachable!("this fault is only found with a file on disk"),
    };
    Diagnostic::error(NAME, broken.location.clone(), message).help(help)
}

fn require_string(cx: &Context, from: NodeId, module: NodeId) -> String {
    let tree = &cx.game.tree;
    let (prefix, base) = match tree.lineage(module).any(|id| id == from) {
        true => ("@self", from),
        false => ("@game", conductor_project::Tree::ROOT),
    };
    let below_base = tree.lineage(module).take_while(|id| *id != base);
    let mut names: Vec<&str> = below_base.map(|id| cx.name(id)).chain([prefix]).collect();
    names.reverse();
    format!("require({:?})", names.join("/"))
}

fn suggest(cx: &Context, parent: NodeId, name: &str) -> String {
    let tree = &cx.game.tree;
    if let Some(near) = nearest(name, tree[parent].children.iter().map(|id| cx.name(*id))) {
        return format!("did you mean `{near}`?");
    }
    let is_left_out = |path: &&String| {
        let stem = paths::name_of(path).split('.').next();
        Some(paths::folder_of(path)) == tree[parent].folder.as_deref() && stem == Some(name)
    };
    if let Some(path) = cx.game.layout.listed_files.iter().find(is_left_out) {
        return format!(
            "Rojo makes no `{name}` of {path}; a module's file ends in `.luau`, in lower case"
        );
    }
    match tree
        .nodes()
        .find(|(_, node)| node.is_module() && node.name == name)
    {
        Some((id, _)) => format!("a module of that name is at `{}`", tree.full_name(id)),
        None => "correct the path, restore the module, or remove the require".to_owned(),
    }
}
