//! Follows things of interest through a game: into variables, tables, functions and other modules.
//!
//! A table is not told from another: what is stored under a name may come out of any field of that
//! name. Such a step, like a computed key, makes all that follows possible and no longer certain.

use std::rc::Rc;

use conductor_project::{NodeId, Target};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Callee, Flow, Name, Sink, SinkId, Source, under};
use crate::Program;

/// How many tables may be around a thing, and how many calls are remembered.
const DEPTH: usize = 3;
/// A thing that takes more steps than this is everywhere, and counts as lost.
const STEPS: usize = 20_000;
/// So does whatever is still moving when all together have taken this many for each name in the game.
const STEPS_PER_LINK: usize = 8;
/// A string that names a remote gets there in fewer steps than this.
const NAMING_STEPS: usize = 64;
/// A call of a member that more functions than this are named after is not followed.
const NAMESAKES: usize = 4;
/// A field that more scripts than this both set and read is each one's own.
const SETTERS: usize = 16;

/// A remote, or something that holds remotes under names.
#[derive(Default)]
pub struct Thing {
    /// None for a remote itself.
    pub children: FxHashMap<Name, usize>,
    /// It went where it cannot be followed.
    pub is_lost: bool,
    pub touches: Vec<Touch>,
    /// A script that makes remotes gives its name to something.
    is_made: bool,
    /// The strings that name it are followed.
    is_named: bool,
    steps: usize,
}

/// A member of a thing with no children is read or assigned.
#[derive(Debug, Clone, Copy)]
pub struct Touch {
    /// Indexes the program's scripts.
    pub script: usize,
    pub member: Name,
    pub at: u32,
    pub written: Option<Callee>,
    pub is_certain: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Grade {
    /// It only has the thing's name, so that losing it says nothing.
    Guess,
    Possible,
    Certain,
}

/// The last few of a stack's entries.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Stack<T>([Option<T>; DEPTH]);

impl<T: Copy> Stack<T> {
    fn top(self) -> Option<T> {
        self.0[0]
    }

    fn pushed(self, entry: T) -> Self {
        Self([Some(entry), self.0[0], self.0[1]])
    }

    fn popped(self) -> Self {
        Self([self.0[1], self.0[2], None])
    }
}

/// A function that was entered, and where in the calling script its result goes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Frame {
    owner: u32,
    function: u32,
    caller: u32,
    next: SinkId,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Value {
    thing: usize,
    grade: Grade,
    /// It is the string that names the thing.
    is_name: bool,
    /// The keys of the tables around it, the outermost on top.
    keys: Stack<Name>,
    calls: Stack<Frame>,
}

impl Value {
    fn at_most(self, grade: Grade) -> Self {
        Self {
            grade: self.grade.min(grade),
            ..self
        }
    }

    /// For a step that any call may have led to.
    fn out_of_calls(self) -> Self {
        let grade = if self.calls.top().is_some() {
            Grade::Possible
        } else {
            Grade::Certain
        };
        Self {
            calls: Stack([None; DEPTH]),
            ..self.at_most(grade)
        }
    }
}

pub struct Trace<'a> {
    pub(super) program: &'a Program<'a>,
    pub things: Vec<Thing>,
    /// The fields that are read and the strings, of all scripts, sorted.
    pub(super) links: Vec<(Source, (usize, SinkId))>,
    functions: FxHashMap<Source, Vec<(usize, u32)>>,
    requirers: FxHashMap<NodeId, Vec<(usize, SinkId)>>,
    pub(super) literal_keys: FxHashMap<(usize, SinkId), bool>,
    readers: FxHashMap<Source, Rc<[(usize, SinkId)]>>,
    most_steps: usize,
    seen: FxHashSet<(usize, SinkId, Value)>,
    pending: Vec<(usize, SinkId, Value)>,
}

impl<'a> Trace<'a> {
    pub fn new(program: &'a Program<'a>) -> Self {
        let mut this = Self {
            program,
            things: Vec::new(),
            links: Vec::new(),
            functions: FxHashMap::default(),
            requirers: FxHashMap::default(),
            literal_keys: FxHashMap::default(),
            readers: FxHashMap::default(),
            most_steps: STEPS,
            seen: FxHashSet::default(),
            pending: Vec::new(),
        };
        for (index, script) in program.scripts.iter().enumerate() {
            let flow = &script.model.flow;
            let shared = flow.links.iter().take_while(|it| it.0 <= Source::NewRemote);
            this.links
                .extend(shared.map(|(source, sink)| (*source, (index, *sink))));
            for (place, function) in &flow.definitions {
                if let (Source::Field(_), Some(function)) = (place, function) {
                    this.functions
                        .entry(*place)
                        .or_default()
                        .push((index, *function));
                }
            }
            for (require, target) in script.requires() {
                if let Target::Present(module) = target {
                    let sinks = flow.sinks_of(Source::Require(require.span.start as u32));
                    this.requirers
                        .entry(*module)
                        .or_default()
                        .extend(sinks.map(|it| (index, it)));
                }
            }
        }
        // The order of `Source`, as one number, which is quicker to compare.
        this.links.sort_unstable_by_key(|it| match it.0 {
            Source::Field(name) => u64::from(name.0),
            Source::Text(name) => 1 << 32 | u64::from(name.0),
            _ => u64::MAX,
        });
        this
    }

    pub(super) fn flow(&self, script: usize) -> &'a Flow {
        &self.program.scripts[script].model.flow
    }

    pub fn add_thing(&mut self) -> usize {
        self.things.push(Thing::default());
        self.things.len() - 1
    }

    /// Takes each field or string of this name, in the scripts that `is_wanted`, to be the thing.
    pub fn seed(
        &mut self,
        source: Source,
        thing: usize,
        grade: Grade,
        is_wanted: impl Fn(usize) -> bool,
    ) {
        let places = under(&self.links, source)
            .iter()
            .map(|it| it.1)
            .filter(|it| is_wanted(it.0));
        self.seed_at(
            places.collect(),
            thing,
            grade,
            matches!(source, Source::Text(_)),
        );
    }

    pub fn seed_module(&mut self, module: NodeId, thing: usize) {
        self.seed_at(
            self.requirers.get(&module).cloned().unwrap_or_default(),
            thing,
            Grade::Certain,
            false,
        );
    }

    /// The global `script`, in one script.
    pub fn seed_script(&mut self, script: usize, thing: usize) {
        let places = self
            .flow(script)
            .sinks_of(Source::Script)
            .map(|it| (script, it));
        self.seed_at(places.collect(), thing, Grade::Possible, false);
    }

    fn seed_at(&mut self, places: Vec<(usize, SinkId)>, thing: usize, grade: Grade, is_name: bool) {
        self.things[thing].is_named |= is_name;
        let value = Value {
            thing,
            grade,
            is_name,
            keys: Stack::default(),
            calls: Stack([None; DEPTH]),
        };
        places
            .into_iter()
            .for_each(|(script, sink)| self.send(script, sink, value));
    }

    pub fn run(&mut self) {
        while let Some((script, sink, value)) = self.pending.pop() {
            self.step(script, self.flow(script).sinks[sink.0 as usize], value);
        }
    }

    /// Whether a string in a script soon becomes the name of a remote. It comes before all seeding,
    /// and leaves no trace.
    pub fn names_a_remote(&mut self, script: usize, text: Name) -> bool {
        let thing = self.add_thing();
        self.most_steps = NAMING_STEPS;
        let places = self
            .flow(script)
            .sinks_of(Source::Text(text))
            .map(|it| (script, it));
        self.seed_at(places.collect(), thing, Grade::Certain, true);
        self.run();
        self.most_steps = STEPS;
        self.seen.clear();
        self.things.pop().is_some_and(|it| it.is_made)
    }

    fn send(&mut self, script: usize, sink: SinkId, value: Value) {
        let thing = &mut self.things[value.thing];
        if thing.steps >= self.most_steps
            || self.seen.len() >= STEPS + STEPS_PER_LINK * self.links.len()
        {
            thing.is_lost = true;
        } else if sink != super::DROP && self.seen.insert((script, sink, value)) {
            thing.steps += 1;
            self.pending.push((script, sink, value));
        }
    }

    /// Code that is not seen can find a remote in a table, but would not know a folder in one.
    fn lose(&mut self, value: Value) {
        let thing = &mut self.things[value.thing];
        let is_in_reach = match value.keys.0 {
            [None, ..] => true,
            [Some(_), None, _] => thing.children.is_empty(),
            _ => false,
        };
        thing.is_lost |= is_in_reach && value.grade > Grade::Guess && !value.is_name;
    }

    fn step(&mut self, script: usize, sink: Sink, value: Value) {
        let (flow, key) = (self.flow(script), value.keys.top());
        let inner = Value {
            keys: value.keys.popped(),
            ..value
        };
        let is_thing = key.is_none() && !value.is_name;
        match sink {
            Sink::Escape => self.lose(value),
            Sink::Variable(variable) => flow
                .sinks_of(Source::Variable(variable))
                .for_each(|it| self.send(script, it, value)),
            Sink::Read { name, at, next } if is_thing => match self.things[value.thing]
                .children
                .get(&name)
            {
                Some(&thing) => self.send(script, next, Value { thing, ..value }),
                // Children arrive as the arguments of a listener.
                None if [Name::of("ChildAdded"), Name::of("DescendantAdded")].contains(&name) => {
                    self.lose(value)
                }
                None => self.touch(script, name, at, None, value),
            },
            Sink::Read { name, next, .. } if key == Some(name) => self.send(script, next, inner),
            Sink::Read { next, .. } if key == Some(Name::ANY) => {
                self.send(script, next, inner.at_most(Grade::Guess))
            }
            Sink::Write {
                name,
                at,
                value: written,
            } if is_thing => self.touch(script, name, at, Some(written), value),
            Sink::ReadAny { .. } if is_thing && self.things[value.thing].children.is_empty() => {
                self.lose(value)
            }
            Sink::ReadAny { next, .. } | Sink::Descend { next } if is_thing => {
                let mut children: Vec<usize> = self.things[value.thing]
                    .children
                    .values()
                    .copied()
                    .collect();
                if matches!(sink, Sink::ReadAny { key, .. } if self.is_literal(script, key)) {
                    children.retain(|it| !self.things[*it].is_named);
                }
                for thing in children {
                    let child = Value {
                        thing,
                        ..value.at_most(Grade::Possible)
                    };
                    self.send(script, next, child);
                    if matches!(sink, Sink::Descend { .. }) {
                        self.step(script, sink, child);
                    }
                }
            }
            Sink::ReadAny { next, .. } if key.is_some_and(|it| it != Name::RESULT) => {
                self.send(script, next, inner.at_most(Grade::Possible));
            }
            Sink::Call { next } if key == Some(Name::RESULT) => self.send(script, next, inner),
            Sink::Key { next } if key.is_none() && value.is_name => self.send(
                script,
                next,
                Value {
                    is_name: false,
                    ..value
                },
            ),
            Sink::Store { key: name, table }
                if name == Name::of("Name") && key.is_none() && value.is_name =>
            {
                self.things[value.thing].is_made |=
                    flow.sinks_of(Source::NewRemote).next().is_some();
                self.send(
                    script,
                    table,
                    Value {
                        is_name: false,
                        ..value
                    },
                );
            }
            Sink::Store { key, table } => self.store(script, key, table, value),
            Sink::Argument { call, index } => {
                self.pass(script, flow.calls[call as usize], index, value)
            }
            Sink::Return { function } => match value.calls.top() {
                Some(frame) if (frame.owner as usize, frame.function) == (script, function) => {
                    self.send(
                        frame.caller as usize,
                        frame.next,
                        Value {
                            calls: value.calls.popped(),
                            ..value
                        },
                    );
                }
                _ => self.wrap(
                    script,
                    Name::RESULT,
                    flow.functions[function as usize].value,
                    value.out_of_calls(),
                ),
            },
            Sink::Export => {
                let requirers = self
                    .requirers
                    .get(&self.program.scripts[script].node)
                    .cloned();
                requirers
                    .into_iter()
                    .flatten()
                    .for_each(|(script, sink)| self.send(script, sink, value.out_of_calls()));
            }
            _ => {}
        }
    }

    fn touch(
        &mut self,
        script: usize,
        member: Name,
        at: u32,
        written: Option<Callee>,
        value: Value,
    ) {
        let is_certain = value.grade == Grade::Certain;
        self.things[value.thing].touches.push(Touch {
            script,
            member,
            at,
            written,
            is_certain,
        });
    }

    /// A guess goes into one table at most, or it would soon be everywhere.
    fn wrap(&mut self, script: usize, key: Name, table: SinkId, value: Value) {
        let most = if value.grade == Grade::Guess {
            1
        } else {
            DEPTH
        };
        if value.keys.0[most - 1].is_none() {
            let keys = value.keys.pushed(key);
            self.send(script, table, Value { keys, ..value });
        }
    }

    /// Besides going on inside its table, a value comes out of each field that has the key's name.
    fn store(&mut self, script: usize, key: Name, table: SinkId, value: Value) {
        self.wrap(script, key, table, value);
        if key == Name::ANY {
            return;
        }
        let far = match value.keys.0 {
            _ if value.grade == Grade::Guess => None,
            [None, ..] if value.is_name => Some(Grade::Guess),
            [None, ..] | [Some(Name::ANY), None, _] => Some(Grade::Possible),
            [Some(_), None, _] => Some(Grade::Guess).filter(|_| !value.is_name),
            keys => {
                // Under an inner key that has a name, it has come out already.
                if keys
                    .iter()
                    .flatten()
                    .all(|it| [Name::ANY, Name::RESULT].contains(it))
                {
                    self.lose(Value {
                        keys: Stack::default(),
                        ..value
                    });
                }
                return;
            }
        };
        let (flow, field, value) = (self.flow(script), Source::Field(key), value.out_of_calls());
        let is_sole = under(&flow.definitions, field).len() == 1;
        let near = value.at_most(if is_sole {
            Grade::Certain
        } else {
            Grade::Possible
        });
        flow.sinks_of(field)
            .for_each(|sink| self.send(script, sink, near));
        if let Some(far) = far {
            for &(reader, sink) in self.far_readers(field).iter().filter(|it| it.0 != script) {
                self.send(reader, sink, value.at_most(far));
            }
        }
    }

    /// Where a field that another script sets may be read. If many scripts set one of that name, as
    /// they do `self.remote`, each is taken to read its own.
    fn far_readers(&mut self, field: Source) -> Rc<[(usize, SinkId)]> {
        if let Some(known) = self.readers.get(&field) {
            return known.clone();
        }
        let all = under(&self.links, field).iter().map(|it| it.1);
        let (own, others): (Vec<_>, Vec<_>) =
            all.partition(|it| !under(&self.flow(it.0).definitions, field).is_empty());
        let owners: FxHashSet<usize> = own.iter().map(|it| it.0).collect();
        let readers: Rc<[_]> = if owners.len() > SETTERS {
            others
        } else {
            [own, others].concat()
        }
        .into();
        self.readers.insert(field, readers.clone());
        readers
    }

    fn pass(&mut self, script: usize, (callee, next): (Callee, SinkId), index: u32, value: Value) {
        let (functions, grade) = self.functions_of(script, callee);
        let mut is_followed = !functions.is_empty();
        for (owner, function) in functions {
            let flow = self.flow(owner);
            let Some(variable) = flow.functions[function as usize]
                .parameters
                .clone()
                .nth(index as usize)
            else {
                is_followed = false;
                continue;
            };
            let inside = Value {
                calls: value.calls.pushed(Frame {
                    owner: owner as u32,
                    function,
                    caller: script as u32,
                    next,
                }),
                ..value.at_most(grade)
            };
            flow.sinks_of(Source::Variable(variable))
                .for_each(|it| self.send(owner, it, inside));
        }
        if !is_followed || grade < Grade::Certain {
            // A library may well find a remote by its name.
            self.lose(Value {
                is_name: value.is_name && (value.keys.top().is_some() || is_followed),
                ..value
            });
        }
    }

    /// The functions that a call may reach, and how surely. There are none if it may reach others.
    pub fn functions_of(&self, script: usize, callee: Callee) -> (Vec<(usize, u32)>, Grade) {
        let defined = |owner: usize, place| {
            let all = under(&self.flow(owner).definitions, place).iter();
            all.map(|it| Some((owner, it.1?)))
                .collect::<Option<Vec<_>>>()
                .unwrap_or_default()
        };
        let functions = match callee {
            Callee::Function(function) => vec![(script, function)],
            Callee::Variable(variable) => defined(script, Source::Variable(variable)),
            Callee::Unknown => Vec::new(),
            Callee::Member { base, name } => {
                let module = base.and_then(|it| under(&self.flow(script).modules, it).first());
                let owner = module.map_or(Some(script), |it| self.module_at(script, it.1));
                let own = owner.map_or(Vec::new(), |it| defined(it, Source::Field(name)));
                if module.is_none() && (base.is_none() || own.is_empty()) {
                    let namesakes = self
                        .functions
                        .get(&Source::Field(name))
                        .filter(|it| it.len() <= NAMESAKES);
                    return (namesakes.cloned().unwrap_or_default(), Grade::Possible);
                }
                own
            }
        };
        let grade = if functions.len() == 1 {
            Grade::Certain
        } else {
            Grade::Possible
        };
        (functions, grade)
    }

    fn module_at(&self, script: usize, offset: u32) -> Option<usize> {
        let mut requires = self.program.scripts[script].requires();
        let (_, target) = requires.find(|it| it.0.span.start == offset as usize)?;
        self.program.index_of(self.program.provider(target)?)
    }
}
