//! Which tests run.

use crate::plan::{Block, Modifier};

/// A block with those around it, outermost first.
pub type Path<'a> = [&'a Block];

#[derive(Clone, Default)]
pub struct Selection {
    /// Each is in lower case. A test is left out unless its file and name hold one of them.
    pub filters: Vec<String>,
    /// Some test in some file is focused, so the others are skipped.
    pub only_focused: bool,
}

impl Selection {
    pub fn admits(&self, name: &str) -> bool {
        let name = name.to_lowercase();
        // A shell on Windows completes paths with backslashes.
        let is_held = |it: &String| name.contains(it) || name.contains(&it.replace('\\', "/"));
        self.filters.is_empty() || self.filters.iter().any(is_held)
    }

    /// Whether a test is to run, or `None` if the filters leave it out.
    pub fn choice(&self, file: &str, path: &Path) -> Option<bool> {
        let is_admitted =
            |separator| self.admits(&format!("{file} {}", names(path).join(separator)));
        let mut modifiers = path.iter().rev().map(|block| block.modifier);
        (is_admitted(" ") || is_admitted(" > ")).then(|| match self.only_focused {
            true => modifiers.find(|it| *it != Modifier::None) == Some(Modifier::Focus),
            false => modifiers.all(|it| it != Modifier::Skip),
        })
    }

    pub fn runs_any(&self, file: &str, path: &Path) -> bool {
        let block = path[path.len() - 1];
        (block.body.is_some() && self.choice(file, path) == Some(true))
            || (block.children.iter()).any(|child| self.runs_any(file, &[path, &[child]].concat()))
    }
}

pub fn names(path: &Path) -> Vec<String> {
    path.iter().filter_map(|block| block.name.clone()).collect()
}
