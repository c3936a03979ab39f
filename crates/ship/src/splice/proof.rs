//! Reading the output back, and comparing it with the input and the project.

use std::{collections::BTreeSet, time::Duration};

use rbx_dom_weak::{
    Instance, Ustr, UstrMap, UstrSet,
    types::{Ref, Variant},
    ustr,
};
use rustc_hash::FxHashMap;

use super::plan::{Match, Plan};
use crate::{
    Node, Refusal,
    place::{
        Place, ROW,
        schema::{self, ATTRIBUTES, Schema, TAGS},
        values,
    },
    refusal::some_of,
};

/// After this many losses, more would tell nobody anything.
const ENOUGH: usize = 100;

#[derive(Debug, Default)]
pub struct Proof {
    /// Values that were read from both files and are equal.
    pub values: usize,
    /// Columns that are equal byte for byte.
    pub columns: usize,
    pub time: Duration,
    /// Properties that some instances had to be given, though their default is not known.
    pub(super) guessed: BTreeSet<String>,
}

enum Origin<'a> {
    Place(&'a Instance),
    Project(&'a Node),
}

struct Prover<'a> {
    input: &'a Place<'a>,
    plan: &'a Plan<'a>,
    output: &'a Place<'a>,
    pairs: Vec<(Origin<'a>, &'a Instance)>,
    /// The id in the output of each instance and node.
    ids: FxHashMap<Ref, Ref>,
    /// The classes that have a copied column, whose rows must therefore be as they were.
    copied: UstrSet,
    row: Ustr,
    schema: Schema,
    defaults: UstrMap<UstrMap<Variant>>,
    losses: Vec<String>,
    proof: Proof,
}

pub fn compare(input: &Place, plan: &Plan, output: &Place) -> Result<Proof, Refusal> {
    let mut prover = Prover {
        input,
        plan,
        output,
        pairs: Vec::new(),
        ids: FxHashMap::default(),
        copied: input.unread.iter().map(|it| it.class).collect(),
        row: ustr(ROW),
        schema: Schema::default(),
        defaults: UstrMap::default(),
        losses: [&input.lost[..], &output.lost].concat(),
        proof: Proof::default(),
    };
    prover.compare_files();
    prover.pair(Origin::Place(input.dom.root()), output.dom.root());
    for (origin, found) in std::mem::take(&mut prover.pairs) {
        match origin {
            _ if prover.losses.len() >= ENOUGH => break,
            Origin::Place(before) => prover.compare_kept(before, found),
            Origin::Project(node) => prover.compare_added(node, found),
        }
    }
    if prover.losses.is_empty() {
        return Ok(prover.proof);
    }
    Err(Refusal::new(
        format!(
            "the splice would lose data:\n{}",
            some_of(&prover.losses, "\n")
        ),
        "use .rbxl for both files, which keeps the most; a type that is new in Studio needs a newer Conductor",
    ))
}

impl<'a> Prover<'a> {
    /// Compares what no tree shows.
    fn compare_files(&mut self) {
        let (before, after) = (self.input, self.output);
        if before.meta != after.meta {
            self.losses.push("the file's metadata differs".to_owned());
        }
        let foreign = after.chunks.map_or(&[][..], |chunks| &chunks.foreign);
        for chunk in before.chunks.iter().flat_map(|chunks| &chunks.foreign) {
            if !foreign.contains(chunk) {
                self.losses
                    .push(format!("the chunk {} is missing", chunk.0.escape_ascii()));
            }
        }
        let columns: FxHashMap<_, _> = (after.unread.iter())
            .map(|column| ((column.class, column.name), column))
            .collect();
        let remaining: UstrSet = match after.chunks {
            Some(chunks) => chunks.classes.iter().map(|class| class.name).collect(),
            None => after.dom.descendants().map(|it| it.class).collect(),
        };
        for column in before
            .unread
            .iter()
            .filter(|it| remaining.contains(&it.class))
        {
            let fault = match columns.get(&(column.class, column.name)) {
                Some(found) if *found == column => {
                    self.proof.columns += 1;
                    continue;
                }
                Some(_) => "has changed".to_owned(),
                None if column.is_known() => "is missing".to_owned(),
                None => format!(
                    "is of a type ({:#04x}) that rbx-dom does not know, and cannot be copied here",
                    column.kind
                ),
            };
            self.losses.push(format!(
                "the column {}.{} {fault}",
                column.class, column.name
            ));
        }
    }

    fn pair(&mut self, origin: Origin<'a>, found: &'a Instance) {
        let (place, plan) = (self.input, self.plan);
        let (id, expected): (Ref, Vec<Origin>) = match origin {
            Origin::Place(before) => {
                let kept = place
                    .children(before)
                    .filter(|it| !plan.gone.contains(&it.referent()));
                let added = plan
                    .matched
                    .get(&before.referent())
                    .into_iter()
                    .flat_map(|it| &it.added);
                let added = added.map(|node| Origin::Project(node));
                (
                    before.referent(),
                    kept.map(Origin::Place).chain(added).collect(),
                )
            }
            Origin::Project(node) => (node.id, node.children.iter().map(Origin::Project).collect()),
        };
        self.ids.insert(id, found.referent());
        self.pairs
            .extend(found.parent().is_some().then_some((origin, found)));
        let output = self.output;
        let mut children = output.children(found).peekable();
        for origin in expected {
            let (name, class) = match origin {
                Origin::Place(it) => (&it.name, it.class),
                Origin::Project(it) => (&it.name, it.class),
            };
            match children.next_if(|child| child.name == *name && child.class == class) {
                Some(child) => self.pair(origin, child),
                None => {
                    return self.lose(
                        found,
                        format!("{name} ({class}) is missing, or out of place"),
                    );
                }
            }
        }
        if let Some(extra) = children.next() {
            self.lose(found, format!("{} should not be there", extra.name));
        }
    }

    fn lose(&mut self, found: &Instance, what: String) {
        let path = self.output.path(found.referent());
        let dot = if path.is_empty() { "" } else { "." };
        self.losses.push(format!("{path}{dot}{what}"));
    }

    fn compare_kept(&mut self, before: &Instance, found: &Instance) {
        let matched = self.plan.matched.get(&before.referent());
        let is_set = |name: &Ustr| {
            matched
                .is_some_and(|it| it.node.properties.contains_key(name) || it.reset.contains(name))
        };
        let mut explained = Vec::new();
        for (name, value) in before.properties.iter().filter(|it| !is_set(it.0)) {
            if *name == self.row {
                let has_moved = found.properties.get(name).is_some_and(|row| row != value);
                if has_moved && self.copied.contains(&before.class) {
                    self.lose(found, "* is in another row of its columns".to_owned());
                }
            } else if found.properties.contains_key(name) {
                self.expect(found, *name, value);
            } else {
                let successors = self.schema.successors(before.class, *name, value);
                if successors.is_empty() {
                    self.lose(found, format!("{name} is missing"));
                }
                for (new, value) in successors {
                    explained.push(new);
                    match value {
                        _ if before.properties.contains_key(&new) || is_set(&new) => {}
                        Some(value) => self.expect(found, new, &value),
                        None => self.lose(found, format!("{name} is missing")),
                    }
                }
            }
        }
        if let Some(matched) = matched {
            self.compare_set(before, matched, found);
        }
        self.compare_gained(found, |name| match matched {
            Some(it) if it.reset.contains(name) => false,
            _ => before.properties.contains_key(name) || is_set(name) || explained.contains(name),
        });
    }

    fn compare_set(&mut self, before: &Instance, matched: &Match, found: &Instance) {
        for (name, ours) in &matched.node.properties {
            let (theirs, result) = (before.properties.get(name), found.properties.get(name));
            let is_whole = match name.as_str() {
                ATTRIBUTES if matched.is_shared => {
                    let [mut all, own, result] = [theirs, Some(ours), result]
                        .map(|it| values::attributes(it).unwrap_or_default());
                    all.extend(own);
                    (all.iter()).all(|(key, it)| {
                        result.get(&**key).is_some_and(|got| values::same(it, got))
                    })
                }
                TAGS if matched.is_shared => {
                    let [all, own, result] = [theirs, Some(ours), result].map(values::tags);
                    all.iter().chain(&own).all(|tag| result.contains(tag))
                }
                _ => {
                    let kept = theirs.filter(|_| self.plan.is_builders_link(ours, theirs));
                    self.expect(found, *name, kept.unwrap_or(ours));
                    continue;
                }
            };
            if !is_whole {
                self.lose(found, format!("{name} has lost an entry"));
            }
        }
    }

    fn compare_added(&mut self, node: &Node, found: &Instance) {
        for (name, value) in &node.properties {
            self.expect(found, *name, value);
        }
        self.compare_gained(found, |name| {
            node.properties.contains_key(name) || name == "NeedsPivotMigration"
        });
    }

    fn expect(&mut self, found: &Instance, name: Ustr, expected: &Variant) {
        let Some(value) = found.properties.get(&name) else {
            return self.lose(found, format!("{name} is missing"));
        };
        let is_same = match values::target(expected) {
            Some(target) => {
                let target = self.ids.get(&self.plan.moved(target)).copied();
                values::target(value).filter(Ref::is_some) == target
            }
            None => values::same(expected, value),
        };
        match is_same {
            true => self.proof.values += 1,
            false => self.lose(found, format!("{name} has changed")),
        }
    }

    /// The binary format gives every instance of a class the properties that any one has.
    fn compare_gained(&mut self, found: &Instance, had: impl Fn(&Ustr) -> bool) {
        for (name, value) in &found.properties {
            if *name == self.row || had(name) {
                continue;
            }
            let defaults =
                (self.defaults.entry(found.class)).or_insert_with(|| schema::defaults(found.class));
            match defaults.get(name) {
                Some(default) if values::same(default, value) => {}
                Some(_) => self.lose(found, format!("{name} has been given a value")),
                None if values::is_blank(value) || !self.schema.is_saved(found.class, *name) => {}
                None => drop(self.proof.guessed.insert(format!("{}.{name}", found.class))),
            }
        }
    }
}
