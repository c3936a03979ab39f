//! Our own rules. Each is one file, whose doc comment is its `conductor explain` page.

mod broken_requires;
mod client_requires_server;
mod duplicate_sibling;
mod empty_tree;
mod ignore_matches_nothing;
mod init_wrong_case;
mod missing_member;
mod missing_path;
mod require_cycle;
mod unknown_project_key;
mod unresolved_require;

use conductor_diagnostic::{Diagnostic, Location};
use conductor_model::{Edge, Graph, Program, Unit};
use conductor_project::{Game, NodeId};

use self::broken_requires::BrokenRequire;

pub struct Rule {
    pub name: &'static str,
    source: &'static str,
    check: fn(&Context) -> Vec<Diagnostic>,
}

macro_rules! rule {
    ($module:ident) => {
        Rule {
            name: $module::NAME,
            source: include_str!(concat!(stringify!($module), ".rs")),
            check: $module::check,
        }
    };
}

/// The worst first, which is the order of a report.
pub const ALL: &[Rule] = &[
    rule!(empty_tree),
    rule!(unresolved_require),
    rule!(missing_member),
    rule!(require_cycle),
    rule!(client_requires_server),
    rule!(init_wrong_case),
    rule!(duplicate_sibling),
    rule!(missing_path),
    rule!(unknown_project_key),
    rule!(ignore_matches_nothing),
];

pub const MISSING_PATH: &str = missing_path::NAME;
pub const MISSING_MEMBER: &str = missing_member::NAME;
pub const EMPTY_TREE: &str = empty_tree::NAME;
pub const UNRESOLVED_REQUIRE: &str = unresolved_require::NAME;

impl Rule {
    /// The doc comment of its file, as Markdown.
    pub fn page(&self) -> String {
        let lines = self
            .source
            .lines()
            .map_while(|line| line.strip_prefix("//!"));
        let lines = lines.map(|line| line.strip_prefix(' ').unwrap_or(line));
        lines.collect::<Vec<_>>().join("\n")
    }
}

/// What every rule works from.
struct Context<'a> {
    game: &'a Game,
    program: &'a Program<'a>,
    graph: Graph,
    broken_requires: Vec<BrokenRequire>,
}

pub fn check(program: &Program) -> Vec<Diagnostic> {
    let context = Context {
        game: program.game,
        program,
        graph: program.graph(),
        broken_requires: broken_requires::find(program),
    };
    ALL.iter().flat_map(|rule| (rule.check)(&context)).collect()
}

impl Context<'_> {
    fn name(&self, node: NodeId) -> &str {
        &self.game.tree[node].name
    }

    /// The steps of a way through the graph that go from one file to another: where each is
    /// written, and what it does.
    fn narrate(&self, way: &[(Unit, &Edge)]) -> Vec<(Location, String)> {
        let step = |(from, edge): &(Unit, &Edge)| {
            let location = self
                .program
                .script(from.node)?
                .file
                .locate(edge.span.clone()?);
            let verb = if edge.to == Unit::top(edge.to.node) {
                "requires"
            } else {
                "calls into"
            };
            let (from, to) = (self.name(from.node), self.name(edge.to.node));
            Some((location, format!("{from} {verb} {to}")))
        };
        way.iter().filter_map(step).collect()
    }
}
