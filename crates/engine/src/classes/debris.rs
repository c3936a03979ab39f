//! Debris, which destroys an instance later.

use std::{cell::RefCell, collections::VecDeque};

use super::Behaviour;
use crate::{Call, Engine, InstanceId, Outcome, Phase, scheduler::frames_of_wait};

/// In seconds.
const LIFETIME: f64 = 10.0;

/// Beyond this many, the oldest item goes at once.
const MOST_ITEMS: usize = 1000;

pub const BEHAVIOURS: &[Behaviour] = &[Behaviour {
    methods: &[("AddItem", add_item)],
    ..Behaviour::of("Debris")
}];

/// Oldest first.
#[derive(Default)]
struct Items(RefCell<VecDeque<InstanceId>>);

fn add_item(call: Call, _: InstanceId) -> Outcome {
    let frames = frames_of_wait(call.optional_number(2)?.unwrap_or(LIFETIME));
    let Some(item) = call.optional_instance(1)? else {
        return call.give(());
    };
    let items = call.engine.state::<Items>();
    items.0.borrow_mut().push_back(item);
    if items.0.borrow().len() > MOST_ITEMS {
        let oldest = items.0.borrow()[0];
        discard(call.engine, oldest);
    }
    (call.engine).after(frames, Phase::LegacyWaits, move |engine| {
        discard(engine, item)
    });
    call.give(())
}

fn discard(engine: &Engine, item: InstanceId) {
    let items = engine.state::<Items>();
    let at = items.0.borrow().iter().position(|it| *it == item);
    if at.and_then(|at| items.0.borrow_mut().remove(at)).is_some() {
        // An instance that cannot be destroyed stays, and there is no caller left to tell.
        let _ = engine.destroy(item);
    }
}
