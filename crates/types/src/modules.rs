//! Finds and parses the scripts to check: the targets, and all that they require.

use std::collections::HashMap;

use conductor_project::{Game, NodeId};
use rayon::prelude::*;

use crate::Problem;
use crate::paths::Paths;
use crate::shim::{Parsed, Report};

pub struct Module {
    pub node: NodeId,
    pub syntax: Syntax,
    /// For each require that has a module behind it, that module's index among those found.
    pub requires: Vec<usize>,
}

pub enum Syntax {
    Parsed(Parsed),
    /// There is no code, or it has a syntax error, which is not this step's to report.
    Unusable,
    Crashed(Report),
}

pub fn find(game: &Game, targets: &[NodeId]) -> Vec<Module> {
    let mut indices = HashMap::new();
    let mut index_of = |node: NodeId, unparsed: &mut Vec<NodeId>| {
        let next = indices.len();
        *indices.entry(node).or_insert_with(|| {
            unparsed.push(node);
            next
        })
    };

    let mut unparsed = Vec::new();
    for &target in targets {
        index_of(target, &mut unparsed);
    }
    let mut modules = Vec::new();
    while !unparsed.is_empty() {
        let round: Vec<_> = std::mem::take(&mut unparsed)
            .into_par_iter()
            .map(|node| (node, parse(game, node)))
            .collect();
        for (node, (syntax, required)) in round {
            let requires = required
                .into_iter()
                .map(|node| index_of(node, &mut unparsed))
                .collect();
            modules.push(Module {
                node,
                syntax,
                requires,
            });
        }
    }
    modules
}

fn parse(game: &Game, node: NodeId) -> (Syntax, Vec<NodeId>) {
    let Some(source) = game.source(node) else {
        return (Syntax::Unusable, Vec::new());
    };
    let name = match game.tree[node].files.first() {
        Some(path) => path.clone(),
        None => game.tree.full_name(node),
    };
    let mut paths = Paths::new(game, node);
    match Parsed::new(&name, source, &mut paths) {
        Ok(parsed) => (Syntax::Parsed(parsed), paths.required),
        Err(report) if report.kind == Problem::CRASH => (Syntax::Crashed(report), Vec::new()),
        Err(_) => (Syntax::Unusable, Vec::new()),
    }
}
