//! Remote instances. Those of one name count as one, since code finds them by it.

use std::collections::BTreeMap;

use conductor_project::NodeId;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Act, End, Event, EventKind};
use crate::{
    Program, Sides,
    flow::{
        Name, REMOTE_CLASSES, Sink, Source,
        trace::{Grade, Touch, Trace},
    },
    is_tooling,
};

const MEMBERS: [(Name, Act, Sides); 9] = [
    (Name::of("FireServer"), Act::Fires, Sides::CLIENT),
    (Name::of("InvokeServer"), Act::Fires, Sides::CLIENT),
    (Name::of("OnServerEvent"), Act::Listens, Sides::CLIENT),
    (Name::of("OnServerInvoke"), Act::Listens, Sides::CLIENT),
    (Name::of("FireClient"), Act::Fires, Sides::SERVER),
    (Name::of("FireAllClients"), Act::Fires, Sides::SERVER),
    (Name::of("InvokeClient"), Act::Fires, Sides::SERVER),
    (Name::of("OnClientEvent"), Act::Listens, Sides::SERVER),
    (Name::of("OnClientInvoke"), Act::Listens, Sides::SERVER),
];

fn meaning(member: Name) -> Option<(Act, Sides)> {
    MEMBERS
        .iter()
        .find(|it| it.0 == member)
        .map(|it| (it.1, it.2))
}

pub struct Remotes<'a> {
    /// Each name's thing, and the first remote of that name that the project builds.
    named: BTreeMap<&'a str, (usize, Option<NodeId>)>,
    /// All that scripts make, whatever they call them.
    made: usize,
}

pub fn seed<'a>(program: &Program<'a>, trace: &mut Trace) -> Remotes<'a> {
    let tree = &program.game.tree;
    let mut named: BTreeMap<&str, (usize, Option<NodeId>)> = BTreeMap::new();
    let mut things: FxHashMap<NodeId, usize> = FxHashMap::default();
    for (id, node) in tree
        .nodes()
        .filter(|it| REMOTE_CLASSES.contains(&&*it.1.class))
    {
        let (mut thing, _) = *named
            .entry(&node.name)
            .or_insert_with(|| (trace.add_thing(), Some(id)));
        things.insert(id, thing);
        for (child, folder) in tree.lineage(id).zip(tree.lineage(id).skip(1)) {
            if REMOTE_CLASSES.contains(&&*tree[folder].class) {
                trace.things[thing].is_lost = true;
                break;
            }
            let outer = *things.entry(folder).or_insert_with(|| trace.add_thing());
            trace.things[outer]
                .children
                .insert(Name::of(&tree[child].name), thing);
            thing = outer;
        }
    }
    for (index, script) in program
        .scripts
        .iter()
        .enumerate()
        .filter(|it| !it.1.file.in_package)
    {
        for name in &script.model.flow.remote_names {
            if !named.contains_key(name.as_str()) && trace.names_a_remote(index, Name::of(name)) {
                named.insert(name, (trace.add_thing(), None));
            }
        }
    }
    for (&id, &thing) in things
        .iter()
        .filter(|it| !REMOTE_CLASSES.contains(&&*tree[*it.0].class))
    {
        // A folder of code is handed to loaders, which is no loss of the remotes deep inside it.
        let holds_remote = tree[id]
            .children
            .iter()
            .any(|it| REMOTE_CLASSES.contains(&&*tree[*it].class));
        let is_code = !holds_remote && tree.descendants(id).any(|it| tree[it].is_script());
        let grade = if is_code {
            Grade::Guess
        } else {
            Grade::Possible
        };
        trace.seed(
            Source::Field(Name::of(&tree[id].name)),
            thing,
            grade,
            |_| true,
        );
    }
    for (index, script) in program.scripts.iter().enumerate() {
        if let Some(&thing) = things.get(&script.node) {
            trace.seed_script(index, thing);
        } else if let Some(parent) = tree[script.node]
            .parent
            .filter(|it| things.contains_key(it))
        {
            let own = trace.add_thing();
            trace.things[own]
                .children
                .insert(Name::of("Parent"), things[&parent]);
            trace.seed_script(index, own);
        }
    }
    for (name, (thing, _)) in &named {
        for source in [Source::Field(Name::of(name)), Source::Text(Name::of(name))] {
            trace.seed(source, *thing, Grade::Certain, |_| true);
        }
    }
    let made = trace.add_thing();
    trace.seed(Source::NewRemote, made, Grade::Guess, |_| true);
    Remotes { named, made }
}

impl Remotes<'_> {
    pub fn events(&self, program: &Program, trace: &Trace) -> Vec<Event> {
        let ends_of = |thing: usize| {
            let touches = trace.things[thing].touches.iter();
            touches
                .filter_map(|it| meaning(it.member).map(|(act, from)| program.end(it, act, from)))
        };
        let touches = || {
            self.named
                .values()
                .flat_map(|it| &trace.things[it.0].touches)
        };
        let unsure = strays(program, touches().filter(|it| it.is_certain));
        let untraced = strays(program, touches().chain(&trace.things[self.made].touches));
        let event = |(name, &(thing, node)): (&&str, &(usize, Option<NodeId>))| {
            let mut ends: Vec<End> = ends_of(thing).collect();
            if node.is_none() && ends.is_empty() {
                return None;
            }
            // A remote that a script makes has no known folder, so any use that is in doubt may be its.
            ends.extend(if node.is_none() { &unsure } else { &untraced });
            Some(Event {
                name: (*name).to_owned(),
                kind: EventKind::Remote,
                declared: node.map(|it| program.game.origin(it)),
                ends,
                is_followed: !trace.things[thing].is_lost,
            })
        };
        self.named.iter().filter_map(event).collect()
    }
}

/// For each act and direction, a use of some remote in the game's own code that is not `known`.
fn strays<'a>(program: &Program, known: impl Iterator<Item = &'a Touch>) -> Vec<End> {
    let known: FxHashSet<_> = known.map(|it| (it.script, it.at)).collect();
    let mut strays: Vec<End> = Vec::new();
    for (index, script) in program.scripts.iter().enumerate() {
        for sink in script.model.flow.sinks() {
            if let Sink::Read { name, at, .. } | Sink::Write { name, at, .. } = *sink
                && let Some((act, from)) = meaning(name)
                && !script.file.in_package
                && !known.contains(&(index, at))
                && !is_tooling(&program.game.tree, script.node)
                && !strays.iter().any(|it| (it.act, it.from) == (act, from))
            {
                strays.push(End {
                    script: script.node,
                    at: at as usize,
                    act,
                    from,
                    is_certain: false,
                });
            }
        }
    }
    strays
}
