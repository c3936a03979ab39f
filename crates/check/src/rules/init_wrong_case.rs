//! A file's name is a near miss of `init`.
//!
//! Only a lower-case `init.luau` (or `init.server.luau`, `init.client.luau`, `init.meta.json`)
//! stands for its folder. With `Init.luau`, Linux builds a plain Folder that cannot be required,
//! while Windows and macOS find the file under either name and build a different tree. Conductor
//! gives one verdict everywhere.
//!
//! ```text
//! Prices/Init.luau    wrong
//! Prices/init.luau
//! ```
//!
//! A misspelling such as `inti.luau` is reported when code requires its folder.
//!
//! Git may miss a rename that changes only letter case; use `git mv`.

use conductor_diagnostic::{Diagnostic, Location, nearest};
use conductor_project::{NodeId, paths};

use super::{
    Context,
    broken_requires::{BrokenRequire, Fault},
};

pub const NAME: &str = "init-wrong-case";

const ENDINGS: [&str; 11] = [
    "luau",
    "lua",
    "server.luau",
    "server.lua",
    "client.luau",
    "client.lua",
    "plugin.luau",
    "plugin.lua",
    "meta.json",
    "meta.jsonc",
    "csv",
];

pub struct Misnamed<'a> {
    path: &'a str,
    right_name: String,
    folder: NodeId,
    /// The child that the file became instead.
    node: Option<NodeId>,
}

impl Misnamed<'_> {
    pub fn breaks(&self, broken: &BrokenRequire) -> bool {
        match broken.fault {
            Fault::NotAModule(node) => node == self.folder,
            Fault::Absent { .. } | Fault::FollowsDisk => Some(broken.from) == self.node,
            Fault::Invalid(_) => false,
        }
    }
}

pub fn misnamed<'a>(cx: &Context<'a>) -> Vec<Misnamed<'a>> {
    let misnamed = |path: &'a String| {
        let name = paths::name_of(path);
        let lower = name.to_lowercase();
        let (stem, ending) = lower.trim_end_matches(".txt").split_once('.')?;
        let right_name = format!("init.{ending}");
        let is_near = stem.trim_matches(['_', ' ']) == "init" || nearest(stem, ["init"]).is_some();
        if !ENDINGS.contains(&ending) || name == right_name || !is_near || cx.game.is_package(path)
        {
            return None;
        }
        let folder = cx.game.node_at(paths::folder_of(path))?;
        let is_required =
            |it: &BrokenRequire| matches!(it.fault, Fault::NotAModule(id) if id == folder);
        (lower == right_name || cx.broken_requires.iter().any(is_required)).then(|| Misnamed {
            path,
            right_name,
            folder,
            node: cx.game.node_at(path),
        })
    };
    cx.game
        .layout
        .listed_files
        .iter()
        .filter_map(misnamed)
        .collect()
}

pub fn check(cx: &Context) -> Vec<Diagnostic> {
    let report = |file: Misnamed| {
        let effect = match file.right_name.as_str() {
            "init.luau" | "init.lua" => "turns a folder into a module",
            name if name.contains(".lua") => "turns a folder into a script",
            _ => "stands for its folder",
        };
        let name = paths::name_of(file.path);
        let message = format!(
            "`{name}` is not `{}`: only lower-case `init` {effect}",
            file.right_name
        );
        let help = format!(
            "rename it to `{}` with `git mv`, or to another word if it is meant as a child",
            file.right_name
        );
        let finding = Diagnostic::error(NAME, Location::file(file.path), message).help(help);
        let broken = cx.broken_requires.iter().filter(|it| file.breaks(it));
        broken.fold(finding, |finding, broken| {
            let note = format!(
                "this require fails, as `{}` stays a Folder",
                cx.name(file.folder)
            );
            finding.related(broken.location.clone(), note)
        })
    };
    misnamed(cx).into_iter().map(report).collect()
}
