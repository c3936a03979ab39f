//! Finding an instance's relatives.

use mlua::Value;

use super::Behaviour;
use crate::{
    Call, Engine, Event, InstanceId, Outcome, Pending, Phase, instance::Node,
    scheduler::frames_of_wait,
};

/// Seconds after which a wait with no timeout is warned of.
const PATIENCE: f64 = 5.0;

pub const BEHAVIOURS: &[Behaviour] = &[Behaviour {
    methods: &[
        ("FindFirstAncestor", |call, id| ancestor(call, id, is_named)),
        ("FindFirstAncestorOfClass", |call, id| {
            ancestor(call, id, is_of_class)
        }),
        ("FindFirstAncestorWhichIsA", |call, id| {
            ancestor(call, id, is_a)
        }),
        ("FindFirstChild", |call, id| match call.is_truthy(2) {
            true => descendant(call, id, is_named),
            false => give_found(call, id, call.engine.child_named(id, &call.text(1)?)),
        }),
        ("FindFirstChildOfClass", |call, id| {
            child(call, id, is_of_class)
        }),
        ("FindFirstChildWhichIsA", |call, id| {
            match call.is_truthy(2) {
                true => descendant(call, id, is_a),
                false => child(call, id, is_a),
            }
        }),
        ("GetActor", |call, id| {
            let lineage: Vec<_> = call.engine.store.borrow().lineage(id).collect();
            call.give(
                lineage
                    .into_iter()
                    .find(|it| call.engine.class_of(*it).is_a("Actor")),
            )
        }),
        ("GetChildren", |call, id| {
            if !call.engine.store.borrow()[id].has_children() {
                call.engine.note_absence(id, "");
            }
            call.give(call.engine.children_of(id))
        }),
        ("GetDescendants", |call, id| {
            call.give(call.engine.subtree_of(id).split_off(1))
        }),
        ("IsAncestorOf", |call, id| {
            call.give(is_above(call, Some(id), call.optional_instance(1)?))
        }),
        ("IsDescendantOf", |call, id| {
            call.give(is_above(call, call.optional_instance(1)?, Some(id)))
        }),
        ("WaitForChild", wait_for_child),
    ],
    ..Behaviour::of("Instance")
}];

type Test = fn(&Node, &str) -> bool;

fn is_named(node: &Node, name: &str) -> bool {
    node.name() == name
}

fn is_of_class(node: &Node, class: &str) -> bool {
    node.class.name == class
}

fn is_a(node: &Node, class: &str) -> bool {
    node.class.is_a(class)
}

fn ancestor(call: Call, id: InstanceId, test: Test) -> Outcome {
    let (text, store) = (call.text(1)?, call.engine.store.borrow());
    let found = store
        .lineage(id)
        .skip(1)
        .find(|it| test(&store[*it], &text));
    drop(store);
    call.give(found)
}

fn child(call: Call, id: InstanceId, test: Test) -> Outcome {
    let (text, store) = (call.text(1)?, call.engine.store.borrow());
    let found = store.children(id).find(|it| test(&store[*it], &text));
    drop(store);
    give_found(call, id, found)
}

fn give_found(call: Call, parent: InstanceId, found: Option<InstanceId>) -> Outcome {
    if found.is_none() {
        call.engine.note_absence(parent, &call.text(1)?);
    }
    call.give(found)
}

/// An instance's own children are looked at before any of theirs.
fn descendant(call: Call, id: InstanceId, test: Test) -> Outcome {
    let (text, store) = (call.text(1)?, call.engine.store.borrow());
    let among_children = |parent| store.children(parent).find(|it| test(&store[*it], &text));
    let found = store.subtree(id).find_map(among_children);
    drop(store);
    give_found(call, id, found)
}

fn is_above(call: Call, upper: Option<InstanceId>, lower: Option<InstanceId>) -> bool {
    let contains = |(upper, lower)| call.engine.store.borrow().contains(upper, lower);
    upper != lower && upper.zip(lower).is_some_and(contains)
}

fn wait_for_child(call: Call, id: InstanceId) -> Outcome {
    let (engine, name, timeout) = (call.engine, call.text(1)?, call.optional_number(2)?);
    if let Some(child) = engine.child_named(id, &name) {
        return call.give(child);
    }
    if timeout.is_some() {
        engine.note_absence(id, &name);
    }
    let (name, pending) = (name.into_owned(), Pending::default());
    let waiter = (name.clone(), pending.clone());
    let mut store = engine.store.borrow_mut();
    let waiters = &mut store[id].extras_mut().child_waiters;
    waiters.retain(|(_, pending)| !pending.is_settled());
    waiters.push(waiter);
    drop(store);
    let outcome = call.wait_for(&pending);
    let on_time = move |engine: &Engine| match timeout {
        Some(_) => pending.settle(engine, Ok(vec![Value::Nil])),
        None if pending.is_settled() => {}
        None => engine.report(Event::Warning(format!(
            "Infinite yield possible on '{}:WaitForChild(\"{name}\")'",
            engine.full_name(id)
        ))),
    };
    engine.after(
        frames_of_wait(timeout.unwrap_or(PATIENCE)),
        Phase::TaskWaits,
        on_time,
    );
    outcome
}
