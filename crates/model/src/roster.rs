//! The modules that board: those that one of a game's loaders starts.

use std::ops::Range;

use conductor_project::{NodeId, Tree};

use crate::{Exports, Loader, Method, Program, Role, Script, Sides, Topic, Unit};

const KNIT_INIT: &str = "KnitInit";

pub struct Roster<'a> {
    pub loaders: Vec<Loader>,
    /// In tree order.
    pub boarded: Vec<Boarded<'a>>,
}

pub struct Boarded<'a> {
    pub script: &'a Script<'a>,
    pub name: &'a str,
    pub role: Role,
    pub sides: Sides,
    /// The name of its init method, and that function if the model has it.
    pub init: Option<(String, Unit)>,
    /// Where it joins: its registration, or its `return`.
    pub span: Range<usize>,
    pub by_conductor: bool,
}

impl Script<'_> {
    /// Each name once, sorted.
    pub fn mentioned(&self, topic: Topic) -> Vec<&str> {
        let mentions = self.model.mentions.iter().filter(|it| it.topic == topic);
        let mut names: Vec<&str> = mentions.map(|it| it.name.as_str()).collect();
        names.sort_unstable();
        names.dedup();
        names
    }
}

impl<'a> Roster<'a> {
    pub fn new(program: &'a Program<'a>) -> Self {
        let loaders = program.loaders();
        let mut boarded = Vec::new();
        for script in program
            .own_scripts()
            .filter(|it| !is_tooling(&program.game.tree, it.node))
        {
            boarded.extend(registered(program, script));
            if script.model.registrations.is_empty() {
                boarded.extend(
                    loaders
                        .iter()
                        .find_map(|loader| taken(program, loader, script)),
                );
            }
        }
        Self { loaders, boarded }
    }
}

/// A spec or a story, or something under one. These run in Studio, and no loader of ours takes them.
pub fn is_tooling(tree: &Tree, node: NodeId) -> bool {
    let endings = [".spec", ".test", ".simulate", ".story", ".storybook"];
    tree.lineage(node)
        .any(|id| endings.iter().any(|ending| tree[id].name.ends_with(ending)))
}

fn init_of(node: NodeId, exports: &Exports, name: &str) -> Option<(String, Unit)> {
    let Method::Present(member) = Method::of(exports, name) else {
        return None;
    };
    let function = member.function?;
    Some((name.to_owned(), Unit { node, function }))
}

fn registered<'a>(program: &'a Program, script: &'a Script) -> impl Iterator<Item = Boarded<'a>> {
    script
        .model
        .registrations
        .iter()
        .map(|registration| Boarded {
            script,
            name: registration
                .name
                .as_deref()
                .unwrap_or(&program.game.tree[script.node].name),
            role: registration.role,
            sides: match registration.role {
                Role::Service => Sides::SERVER,
                Role::Controller => Sides::CLIENT,
            },
            init: init_of(script.node, &registration.table, KNIT_INIT),
            span: registration.span.clone(),
            by_conductor: false,
        })
}

fn taken<'a>(program: &'a Program, loader: &Loader, script: &'a Script) -> Option<Boarded<'a>> {
    let (tree, convention) = (&program.game.tree, &loader.convention);
    let name = tree[script.node].name.as_str();
    let sides = loader.sides_of(tree, script.node);
    let (provider, exports) = program.exports(script.node)?;
    if sides == Sides::NEITHER
        || !convention.accepts_name(name)
        || !convention.accepts_methods(exports)
    {
        return None;
    }
    let is_controller =
        name.ends_with("Controller") || (sides == Sides::CLIENT && !name.ends_with("Service"));
    Some(Boarded {
        script,
        name,
        role: if is_controller {
            Role::Controller
        } else {
            Role::Service
        },
        // Another loader's folder in ReplicatedStorage does not say who loads it.
        sides: if is_controller && !convention.is_conductor && sides == Sides::BOTH {
            Sides::CLIENT
        } else {
            sides
        },
        init: convention
            .init
            .as_ref()
            .and_then(|name| init_of(provider.node, exports, name)),
        span: script.model.returns_at.clone().unwrap_or_default(),
        by_conductor: convention.is_conductor,
    })
}
