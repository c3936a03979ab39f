//! Which names are visible where.

use std::sync::Arc;

use conductor_diagnostic::Location;
use rustc_hash::FxHashMap;

pub type ScopeId = usize;

/// Types have names of their own. Events, functions and scopes share theirs.
#[derive(Clone, Copy, PartialEq)]
pub enum Space {
    Types,
    Members,
}

#[derive(Clone, Copy)]
pub enum Meaning {
    /// Indexes the schema's declarations.
    Type(usize),
    Scope(ScopeId),
    Message,
    /// Its declaration has an error.
    Broken,
}

pub struct Symbol {
    pub meaning: Meaning,
    pub location: Location,
}

struct Scope {
    path: Vec<String>,
    /// None for a file, since an import cannot see the names of its importer.
    parent: Option<ScopeId>,
    /// By [`Space`].
    symbols: [FxHashMap<Arc<str>, Symbol>; 2],
}

#[derive(Default)]
pub struct Scopes(Vec<Scope>);

impl Scopes {
    pub fn open(&mut self, path: Vec<String>, parent: Option<ScopeId>) -> ScopeId {
        self.0.push(Scope {
            path,
            parent,
            symbols: Default::default(),
        });
        self.0.len() - 1
    }

    pub fn path(&self, scope: ScopeId) -> &[String] {
        &self.0[scope].path
    }

    pub fn define(&mut self, scope: ScopeId, space: Space, name: Arc<str>, symbol: Symbol) {
        self.0[scope].symbols[space as usize].insert(name, symbol);
    }

    pub fn own(&self, scope: ScopeId, space: Space, name: &str) -> Option<&Symbol> {
        self.0[scope].symbols[space as usize].get(name)
    }

    fn outward(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |it| self.0[*it].parent)
    }

    pub fn visible(&self, scope: ScopeId, space: Space, name: &str) -> Option<&Symbol> {
        self.outward(scope).find_map(|it| self.own(it, space, name))
    }

    /// What the path of a type leads to. The error is the part that leads nowhere, with where it
    /// was sought.
    pub fn find_type<'a>(
        &self,
        mut scope: ScopeId,
        path: &'a str,
    ) -> Result<Meaning, (&'a str, ScopeId, Space)> {
        let mut parts = path.split('.');
        let last = parts.next_back().unwrap_or(path);
        for part in parts {
            match self
                .visible(scope, Space::Members, part)
                .map(|it| it.meaning)
            {
                Some(Meaning::Scope(inner)) => scope = inner,
                Some(Meaning::Broken) => return Ok(Meaning::Broken),
                _ => return Err((part, scope, Space::Members)),
            }
        }
        let symbol = self.visible(scope, Space::Types, last);
        symbol
            .map(|it| it.meaning)
            .ok_or((last, scope, Space::Types))
    }

    pub fn names(&self, scope: ScopeId, space: Space) -> impl Iterator<Item = &str> {
        let tables = self
            .outward(scope)
            .map(move |it| &self.0[it].symbols[space as usize]);
        tables.flat_map(|table| table.keys().map(|name| &**name))
    }
}
