//! Which code makes which other code run.

use std::{
    collections::{BTreeMap, HashMap, VecDeque, hash_map::Entry},
    iter::successors,
    ops::Range,
};

use conductor_project::{NodeId, Target};

use crate::{Callee, FunctionId, Program, Role, Script, Sides, Site, Wanted};

/// One function of one script.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Unit {
    pub node: NodeId,
    pub function: FunctionId,
}

impl Unit {
    /// What runs when the script loads.
    pub fn top(node: NodeId) -> Self {
        let function = FunctionId::TOP;
        Self { node, function }
    }
}

/// A require or a call.
#[derive(Debug, Clone)]
pub struct Edge {
    pub to: Unit,
    pub site: Site,
    /// In the file that it starts from.
    pub span: Range<usize>,
    /// What it leads to runs in another thread, or when an event fires.
    pub later: bool,
}

impl Edge {
    pub fn is_require(&self) -> bool {
        self.to.function == FunctionId::TOP
    }

    /// Whether it is more than a call within the script that `from` is in.
    pub fn leaves(&self, from: Unit) -> bool {
        self.is_require() || self.to.node != from.node
    }
}

/// The edges out of each unit of the game's own code.
#[derive(Default)]
pub struct Graph(BTreeMap<Unit, Vec<Edge>>);

/// The units that a search reached, each with the edge that first led to it.
pub struct Reached<'a> {
    arrivals: HashMap<Unit, Option<(Unit, &'a Edge)>>,
    order: Vec<Unit>,
}

impl Graph {
    pub fn edges(&self) -> impl Iterator<Item = (Unit, &Edge)> {
        let units = self.0.iter();
        units.flat_map(|(from, edges)| edges.iter().map(|edge| (*from, edge)))
    }

    pub fn edges_from(&self, unit: Unit) -> &[Edge] {
        self.0.get(&unit).map_or(&[], Vec::as_slice)
    }

    /// Finds the shortest way to each unit, preferring earlier `starts`, along the edges that
    /// `follow` accepts.
    pub fn search(
        &self,
        starts: impl IntoIterator<Item = Unit>,
        follow: impl Fn(Unit, &Edge) -> bool,
    ) -> Reached<'_> {
        let (mut arrivals, mut order) = (HashMap::new(), Vec::new());
        for start in starts {
            let mut queue = VecDeque::from([(start, None)]);
            while let Some((unit, arrival)) = queue.pop_front() {
                if let Entry::Vacant(entry) = arrivals.entry(unit) {
                    entry.insert(arrival);
                    order.push(unit);
                    let edges = self
                        .edges_from(unit)
                        .iter()
                        .filter(|edge| follow(unit, edge));
                    queue.extend(edges.map(|edge| (edge.to, Some((unit, edge)))));
                }
            }
        }
        Reached { arrivals, order }
    }
}

impl<'a> Reached<'a> {
    pub fn contains(&self, unit: Unit) -> bool {
        self.arrivals.contains_key(&unit)
    }

    /// The nearest first.
    pub fn units(&self) -> &[Unit] {
        &self.order
    }

    /// The edges from a start to `unit`, each with the unit that it leaves.
    pub fn way_to(&self, unit: Unit) -> Vec<(Unit, &'a Edge)> {
        let arrival = |unit: Unit| self.arrivals.get(&unit).copied().flatten();
        let mut way: Vec<_> = successors(arrival(unit), |(from, _)| arrival(*from)).collect();
        way.reverse();
        way
    }
}

impl Program<'_> {
    pub fn graph(&self) -> Graph {
        let mut edges: BTreeMap<Unit, Vec<Edge>> = BTreeMap::new();
        for script in self.own_scripts() {
            for edge in self.require_edges(script).chain(self.call_edges(script)) {
                let (node, function) = (script.node, edge.site.function);
                edges.entry(Unit { node, function }).or_default().push(edge);
            }
        }
        Graph(edges)
    }

    fn require_edges(&self, script: &Script) -> impl Iterator<Item = Edge> {
        script.requires().flat_map(move |(require, target)| {
            let modules = match (&require.wanted, target) {
                (_, Target::Present(module)) => vec![*module],
                (Wanted::Each { under, deep }, _) => match under.resolve(self.game, script.node) {
                    Target::Present(folder) if *deep => {
                        self.game.tree.descendants(folder).collect()
                    }
                    Target::Present(folder) => self.game.tree[folder].children.clone(),
                    _ => Vec::new(),
                },
                _ => Vec::new(),
            };
            let modules = modules
                .into_iter()
                .filter(|id| self.game.tree[*id].is_module());
            modules.map(move |module| Edge {
                to: Unit::top(module),
                site: require.site,
                span: require.span.clone(),
                later: false,
            })
        })
    }

    fn call_edges(&self, script: &Script) -> impl Iterator<Item = Edge> {
        script.model.calls.iter().flat_map(move |call| {
            let (node, functions) = match &call.callee {
                Callee::Local(function) => (script.node, vec![*function]),
                Callee::Registered { role, module, name } => {
                    // To a client, a service is a proxy whose methods run on the server.
                    let is_local =
                        *role == Role::Controller || self.sides(script.node) == Sides::SERVER;
                    let found = self.registered(*role, module).filter(|_| is_local);
                    let members = found.into_iter().flat_map(|(_, it)| it.table.named(name));
                    let functions = members.filter_map(|member| member.function).collect();
                    (found.map_or(script.node, |it| it.0), functions)
                }
                Callee::Member { module, name, .. } => {
                    let provider = self.provider(script.require(*module).1);
                    let provider = provider.and_then(|node| self.script(node));
                    let members = provider
                        .into_iter()
                        .flat_map(|it| it.model.exports.named(name));
                    let functions = members.filter_map(|member| member.function).collect();
                    (provider.map_or(script.node, |it| it.node), functions)
                }
            };
            functions.into_iter().map(move |function| Edge {
                to: Unit { node, function },
                site: call.site,
                span: call.span.clone(),
                later: call.later,
            })
        })
    }
}
