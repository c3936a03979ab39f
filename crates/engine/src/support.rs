//! The page that lists what is simulated, written from the tables that the engine runs on.

use std::{collections::BTreeSet, fmt::Write};

use conductor_api::{MemberKind, MemberTag};

use crate::{
    Engine, classes,
    globals::Gaps,
    instance::{Class, Member},
};

const INTRODUCTION: &str = "\
# What the engine simulates

<!-- Generated from crates/engine. To update it, run its tests with UPDATE_DOCS=1. -->

Every class of the pinned API can be created or fetched as in Roblox, and holds its properties with
their types and defaults. This page lists what goes beyond that, and what is missing. Deprecated and
plugin-only members are left out of the lists. [engine.md](engine.md) describes the behaviour.

- Calling a **missing method** raises \"not simulated\".
- Reading a **missing property** does so too, until a script or the place has given it a value.
  These are values that Roblox computes, or whose default no source gives.
- A **silent event** can be connected, and never fires. `Wait` on it raises \"not simulated\".
";

#[derive(Default)]
struct Row {
    methods: Vec<&'static str>,
    events: Vec<&'static str>,
    missing_methods: Vec<&'static str>,
    missing_properties: Vec<&'static str>,
    silent_events: Vec<&'static str>,
    properties: usize,
}

/// `engine` is any engine, asked which global functions it lacks.
pub fn coverage_page(engine: &Engine) -> String {
    let api = conductor_api::api();
    let rows: Vec<_> = api.classes.keys().map(|name| (name, row(name))).collect();
    let sum = |count: fn(&Row) -> usize| rows.iter().map(|(_, row)| count(row)).sum::<usize>();
    let mut page = format!(
        "{INTRODUCTION}\n| | Simulated | Missing |\n|---|---|---|\n\
         | Properties | {} | {} |\n| Methods | {} | {} |\n| Events | {} | {} |\n",
        sum(|row| row.properties),
        sum(|row| row.missing_properties.len()),
        sum(|row| row.methods.len()),
        sum(|row| row.missing_methods.len()),
        sum(|row| row.events.len()),
        sum(|row| row.silent_events.len()),
    );
    let gaps = engine.state::<Gaps>().0.borrow().join(", ");
    let _ = writeln!(page, "\n## Globals\n\nAll are simulated but these: {gaps}.");

    page += "\n## Datatypes\n\n| Datatype | Simulated members | Missing |\n|---|---|---|\n";
    for it in conductor_datatypes::coverage() {
        let (count, missing) = (it.simulated.len(), it.not_simulated.join(", "));
        let _ = writeln!(page, "| {} | {count} | {missing} |", it.datatype);
    }

    page += "\n## Classes with behaviour\n\n| Class | Methods | Events |\n|---|---|---|\n";
    for (name, row) in &rows {
        if !(row.methods.is_empty() && row.events.is_empty()) {
            let (methods, events) = (row.methods.join(", "), row.events.join(", "));
            let _ = writeln!(page, "| {name} | {methods} | {events} |");
        }
    }

    page += "\n## Missing members\n\nEach is listed under the class that declares it.\n\n\
             | Class | Methods | Properties | Silent events |\n|---|---|---|---|\n";
    for (name, row) in &rows {
        let lists = [
            &row.missing_methods,
            &row.missing_properties,
            &row.silent_events,
        ];
        if lists.iter().any(|list| !list.is_empty()) {
            let _ = writeln!(
                page,
                "| {name} | {} |",
                lists.map(|it| it.join(", ")).join(" | ")
            );
        }
    }
    page
}

fn row(name: &'static str) -> Row {
    let api = conductor_api::api();
    let class = Class::named_or_unknown(name);
    let own = api.classes[name].members.iter();
    let current = own.filter(|(_, member)| !member.tags.contains(&MemberTag::Deprecated));
    let mut names: BTreeSet<&str> = current.map(|(name, _)| name.as_str()).collect();
    let is_current = |method: &&str| {
        api.member(name, method).is_some_and(|member| {
            matches!(member.kind, MemberKind::Method(_))
                && !member.tags.contains(&MemberTag::Deprecated)
        })
    };
    let written = classes::behaviours_of(name).flat_map(|it| it.methods);
    names.extend(written.map(|method| method.0).filter(is_current));
    // An abstract class has no defaults or code of its own, so those below it answer for it.
    let below = || {
        let all = api.classes.keys().filter_map(|name| Class::named(name));
        all.filter(|it| it.is_a(name))
    };
    let mut row = Row::default();
    for name in names {
        match class.member(name.as_bytes()) {
            Some(Member::Property(_)) => {
                match below()
                    .filter_map(|it| it.property(name))
                    .any(|it| it.is_simulated())
                {
                    true => row.properties += 1,
                    false => row.missing_properties.push(name),
                }
            }
            Some(Member::Method(.., Some(_))) => row.methods.push(name),
            Some(Member::Method(..)) => {
                let has_code = |it: &Class| {
                    matches!(
                        it.member(name.as_bytes()),
                        Some(Member::Method(.., Some(_)))
                    )
                };
                if !below().any(has_code) {
                    row.missing_methods.push(name);
                }
            }
            Some(Member::Event(.., true)) => row.events.push(name),
            Some(Member::Event(..)) => row.silent_events.push(name),
            _ => {}
        }
    }
    row
}
