//! Require strings. Roblox resolves them over the tree; aliases and darklua go by the disk.

use crate::{Game, NodeId, Step, Target, paths};

/// Where a require string that Roblox itself understands leads, whatever the tree holds.
pub struct Route {
    pub start: Start,
    /// Each is [`Step::Parent`] or [`Step::Child`].
    pub steps: Vec<Step>,
}

pub enum Start {
    Script,
    Game,
}

impl Route {
    pub fn of(text: &str) -> Option<Self> {
        let (prefix, rest) = text.split_once('/').unwrap_or((text, ""));
        let (start, climbs) = match prefix.to_ascii_lowercase().as_str() {
            "." => (Start::Script, 1),
            ".." => (Start::Script, 2),
            "@self" => (Start::Script, 0),
            "@game" => (Start::Game, 0),
            _ => return None,
        };
        let steps = [vec![Step::Parent; climbs], steps_of(rest)].concat();
        Some(Self { start, steps })
    }
}

fn steps_of(path: &str) -> Vec<Step> {
    path.split('/')
        .filter(|part| !matches!(*part, "" | "."))
        .map(|part| match part {
            ".." => Step::Parent,
            name => Step::Child(name.to_owned()),
        })
        .collect()
}

impl Game {
    /// Whether a script's relative strings name files: darklua rewrites them, or the script has no
    /// position in the tree that its author chose.
    pub fn resolves_on_disk(&self, from: NodeId) -> bool {
        let path = self.tree[from].luau_file().map(|id| &self.file(id).path);
        let is_added = |path: &String| self.added.iter().any(|it| paths::is_within(path, it));
        self.uses_darklua || path.is_some_and(is_added)
    }

    /// Where `require(text)` leads when the script `from` calls it.
    pub fn resolve_string(&self, from: NodeId, text: &str) -> Target {
        let tree = &self.tree;
        let (prefix, rest) = text.split_once('/').unwrap_or((text, ""));
        if self.resolves_on_disk(from)
            && let Some(node) = self.resolve_beside_file(from, text)
        {
            return Target::Present(node);
        }
        let script = Target::Present(from);
        let target = match Route::of(text) {
            Some(route) => match route.start {
                Start::Script => tree.follow(script, &route.steps),
                Start::Game => tree.follow(tree.game(), &route.steps),
            },
            None => match prefix.to_ascii_lowercase().strip_prefix('@') {
                Some(alias) => match self.alias(from, alias) {
                    Some(folder) => self.resolve_on_disk(folder, rest),
                    None => Target::Invalid(format!("no .luaurc defines the alias `{prefix}`")),
                },
                // Test runners and loaders swap in a `require` that takes bare names, so only the
                // name of a neighbour is a sure mistake.
                None => match self.descend(tree.step(&script, &Step::Parent), text) {
                    Target::Present(_) => Target::Invalid(format!(
                        "a require string needs a prefix, as in `./{text}`"
                    )),
                    _ => Target::Unknown,
                },
            },
        };
        match target {
            // darklua rewrites requires by rules of its own before Roblox sees them.
            Target::Absent { .. } | Target::Invalid(_) if self.uses_darklua => Target::Unknown,
            target => target,
        }
    }

    /// The instance made from the file that a relative string names on the disk.
    pub fn resolve_beside_file(&self, from: NodeId, text: &str) -> Option<NodeId> {
        let file = self.file(self.tree[from].luau_file()?);
        let is_relative = text.starts_with("./") || text.starts_with("../");
        is_relative.then(|| self.node_of_file(&paths::join(paths::folder_of(&file.path), text)))?
    }

    fn node_of_file(&self, path: &str) -> Option<NodeId> {
        let endings = [".luau", ".lua", "/init.luau", "/init.lua", ""];
        endings
            .iter()
            .find_map(|ending| self.node_at(&format!("{path}{ending}")))
    }

    fn descend(&self, from: Target, path: &str) -> Target {
        self.tree.follow(from, &steps_of(path))
    }

    /// The instance made from the file that `path` names, or else what the tree says of the rest of
    /// the path, from the last folder on it that is an instance.
    fn resolve_on_disk(&self, folder: &str, path: &str) -> Target {
        let path = paths::join(folder, path);
        if let Some(node) = self.node_of_file(&path) {
            return Target::Present(node);
        }
        path.rmatch_indices('/')
            .find_map(|(at, _)| Some((self.node_at(&path[..at])?, &path[at + 1..])))
            .map_or(Target::Unknown, |(node, rest)| {
                self.descend(Target::Present(node), rest)
            })
    }
}
