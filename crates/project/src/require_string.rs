//! Require strings. Roblox resolves them over the tree; aliases and darklua go by the disk.

use crate::{Game, NodeId, Step, Target, paths};

impl Game {
    /// Where `require(text)` leads when the script `from` calls it.
    pub fn resolve_string(&self, from: NodeId, text: &str) -> Target {
        let tree = &self.tree;
        let (prefix, rest) = text.split_once('/').unwrap_or((text, ""));
        if self.uses_darklua
            && let Some(node) = self.resolve_beside_file(from, text)
        {
            return Target::Present(node);
        }
        let script = Target::Present(from);
        let target = match prefix.to_ascii_lowercase().as_str() {
            "." => self.descend(tree.step(&script, &Step::Parent), rest),
            ".." => self.descend(tree.step(&script, &Step::Parent), text),
            "@self" => self.descend(script, rest),
            "@game" => self.descend(tree.game(), rest),
            other => match other.strip_prefix('@') {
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
        let steps: Vec<Step> = path
            .split('/')
            .filter(|part| !matches!(*part, "" | "."))
            .map(|part| match part {
                ".." => Step::Parent,
                name => Step::Child(name.to_owned()),
            })
            .collect();
        self.tree.follow(from, &steps)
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
