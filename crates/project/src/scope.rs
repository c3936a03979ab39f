//! What the enclosing projects say about the files under them.

use std::path::{Path, PathBuf};

use globset::{Glob, GlobMatcher};
use librojo::{InstanceContext, Project};
use serde_json::json;

use crate::{IgnoreGlob, project_file::ProjectFile};

#[derive(Clone, Default)]
pub struct Scope {
    pub sync_rules: InstanceContext,
    ignores: Vec<Ignore>,
}

#[derive(Clone)]
struct Ignore {
    folder: PathBuf,
    matcher: GlobMatcher,
    negated: bool,
    /// Into the list of all globs.
    index: usize,
}

impl Scope {
    /// The scope inside a project in `folder`, which users know as `name`. Its globs add to those
    /// outside it, while its sync rules replace them.
    pub fn enter(
        &self,
        project: &ProjectFile,
        folder: &Path,
        name: &str,
        all: &mut Vec<IgnoreGlob>,
    ) -> Self {
        let mut scope = Self {
            sync_rules: InstanceContext::default(),
            ignores: self.ignores.clone(),
        };
        let rules = json!({ "tree": {}, "syncRules": project.json["syncRules"] });
        if let Ok(mut parsed) = serde_json::from_value::<Project>(rules) {
            for rule in &mut parsed.sync_rules {
                folder.clone_into(&mut rule.base_path);
            }
            scope.sync_rules.add_sync_rules(parsed.sync_rules);
        }
        for (text, location) in &project.ignore_globs {
            let negated = text.starts_with('!');
            let pattern = &text[usize::from(negated || text.starts_with(r"\!"))..];
            let Ok(glob) = Glob::new(pattern) else {
                continue;
            };
            scope.ignores.push(Ignore {
                folder: folder.to_owned(),
                matcher: glob.compile_matcher(),
                negated,
                index: all.len(),
            });
            all.push(IgnoreGlob {
                location: location.clone(),
                pattern: pattern.to_owned(),
                folder: name.to_owned(),
                matched: false,
            });
        }
        scope
    }

    /// As in Rojo, the last glob that matches decides. Each that does is marked in `all`.
    pub fn ignores(&self, path: &Path, all: &mut [IgnoreGlob]) -> bool {
        let mut ignored = false;
        for ignore in &self.ignores {
            let inner = path.strip_prefix(&ignore.folder);
            if inner.is_ok_and(|inner| ignore.matcher.is_match(inner)) {
                all[ignore.index].matched = true;
                ignored = !ignore.negated;
            }
        }
        ignored
    }
}
