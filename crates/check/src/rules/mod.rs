//! Our own rules. Each is one file, whose doc comment is its `conductor explain` page.

mod binder_never_started;
mod broken_requires;
mod client_requires_server;
mod command_without_role;
mod component_reaches_state;
mod controller_holds_gui;
mod duplicate_module_name;
mod duplicate_sibling;
mod empty_tree;
mod ignore_matches_nothing;
mod init_wrong_case;
mod invalid_profile;
mod missing_destroy;
mod missing_member;
mod missing_migration;
mod missing_path;
mod missing_purpose;
mod missing_writer;
mod never_started;
mod nil_in_patch;
mod one_ended_event;
mod passed_over;
mod react_ui;
mod receipt_no_decision;
mod receipt_set_twice;
mod require_cycle;
mod stale_profile_type;
mod unknown_environment;
mod unknown_project_key;
mod unknown_service;
mod unresolved_require;
mod unused_schema;
mod wrong_writer;
mod yield_in_init;

use conductor_diagnostic::{Diagnostic, Location};
use conductor_model::{Edge, Events, Graph, Program, Roster, Unit};
use conductor_project::{Game, NodeId};

use self::broken_requires::BrokenRequire;
use crate::profile::Profile;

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
    rule!(invalid_profile),
    rule!(missing_migration),
    rule!(stale_profile_type),
    rule!(never_started),
    rule!(binder_never_started),
    rule!(command_without_role),
    rule!(receipt_set_twice),
    rule!(receipt_no_decision),
    rule!(missing_member),
    rule!(unknown_service),
    rule!(require_cycle),
    rule!(client_requires_server),
    rule!(yield_in_init),
    rule!(wrong_writer),
    rule!(missing_writer),
    rule!(missing_destroy),
    rule!(nil_in_patch),
    rule!(component_reaches_state),
    rule!(controller_holds_gui),
    rule!(unknown_environment),
    rule!(one_ended_event),
    rule!(duplicate_module_name),
    rule!(init_wrong_case),
    rule!(duplicate_sibling),
    rule!(missing_path),
    rule!(unknown_project_key),
    rule!(passed_over),
    rule!(ignore_matches_nothing),
    rule!(unused_schema),
    rule!(missing_purpose),
];

pub const COMMAND_WITHOUT_ROLE: &str = command_without_role::NAME;
pub const INVALID_PROFILE: &str = invalid_profile::NAME;
pub const MISSING_PATH: &str = missing_path::NAME;
pub const MISSING_MEMBER: &str = missing_member::NAME;
pub const MISSING_PURPOSE: &str = missing_purpose::NAME;
pub const NEVER_STARTED: &str = never_started::NAME;
pub const EMPTY_TREE: &str = empty_tree::NAME;
pub const UNRESOLVED_REQUIRE: &str = unresolved_require::NAME;

/// Whether the code that the rule marks fails or hangs when it runs.
pub fn foretells_failure(name: &str) -> bool {
    [
        unresolved_require::NAME,
        missing_member::NAME,
        unknown_service::NAME,
        require_cycle::NAME,
        client_requires_server::NAME,
        yield_in_init::NAME,
        command_without_role::NAME,
    ]
    .contains(&name)
}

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
    roster: &'a Roster<'a>,
    profile: Option<&'a Profile<'a>>,
    graph: Graph,
    events: &'a Events,
    broken_requires: Vec<BrokenRequire>,
}

pub fn check<'a>(
    program: &'a Program<'a>,
    roster: &'a Roster<'a>,
    events: &'a Events,
    profile: Option<&'a Profile<'a>>,
) -> Vec<Diagnostic> {
    let context = Context {
        game: program.game,
        program,
        roster,
        profile,
        graph: program.graph(),
        events,
        broken_requires: broken_requires::find(program),
    };
    ALL.iter().flat_map(|rule| (rule.check)(&context)).collect()
}

impl Context<'_> {
    fn name(&self, node: NodeId) -> &str {
        &self.game.tree[node].name
    }

    fn locate(&self, script: NodeId, span: std::ops::Range<usize>) -> Location {
        self.program
            .script(script)
            .map_or_else(|| self.game.origin(script), |it| it.file.locate(span))
    }

    /// Where each step of a way through the graph is written, and what it does.
    fn narrate(&self, way: &[(Unit, &Edge)]) -> Vec<(Location, String)> {
        let step = |(from, edge): &(Unit, &Edge)| {
            let file = self.program.script(from.node)?.file;
            let (here, there) = (self.name(from.node), self.name(edge.to.node));
            let called = file.text_or_empty().get(edge.span.clone())?;
            let what = match (edge.is_require(), edge.leaves(*from)) {
                (true, _) => format!("{here} requires {there}"),
                (_, true) => format!("{here} calls `{called}` in {there}"),
                _ => format!("{here} calls `{called}`"),
            };
            Some((file.locate(edge.span.clone()), what))
        };
        way.iter().filter_map(step).collect()
    }
}
