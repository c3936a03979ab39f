//! Queues, which hide an item for a while after it is read.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use mlua::Value;

use super::{Handle, ask, json_of, lifetime, make_room, metered};
use crate::{
    Call, Engine, Flow, InstanceId, Outcome, Parked, Phase, Raise, Request,
    classes::{Method, services::http::guid},
    frames_of_wait,
};

const MOST_READ: i64 = 100;

/// How often a waiting read looks again, in seconds.
const POLL: f64 = 2.0;

pub const QUEUE: &[(&str, Method)] = &[
    ("AddAsync", add),
    ("GetSizeAsync", |call, id| {
        let counts_hidden = !call.is_truthy(1);
        ask(call, id, ("GetSizeAsync", ""), move |engine, queue| {
            let is_counted = |it: &&Item| counts_hidden || it.is_visible(engine);
            let size = with_items(engine, queue, |items| {
                items.iter().filter(is_counted).count()
            });
            Ok(vec![Value::Number(size as f64)])
        })
    }),
    ("ReadAsync", read),
    ("RemoveAsync", |call, id| {
        let receipt = call.string(1)?;
        ask(call, id, ("RemoveAsync", ""), move |engine, queue| {
            let stays = |it: &Item| it.receipt != receipt || it.is_visible(engine);
            with_items(engine, queue, |items| items.retain(stays));
            Ok(Vec::new())
        })
    }),
];

struct Item {
    json: Rc<str>,
    priority: f64,
    expires: f64,
    hidden_until: f64,
    /// The id of the read that last took it.
    receipt: String,
}

/// Each in the order in which it is read.
#[derive(Default)]
struct Queues(RefCell<BTreeMap<String, Vec<Item>>>);

impl Item {
    fn is_visible(&self, engine: &Engine) -> bool {
        self.hidden_until <= engine.clock.elapsed()
    }
}

fn with_items<R>(engine: &Engine, queue: &Handle, work: impl FnOnce(&mut Vec<Item>) -> R) -> R {
    let queues = engine.universe().state::<Queues>();
    let mut queues = queues.0.borrow_mut();
    let items = queues.entry(queue.name.clone()).or_default();
    items.retain(|it| it.expires > engine.clock.elapsed());
    work(items)
}

pub fn bytes(engine: &Engine) -> usize {
    let queues = engine.universe().state::<Queues>();
    let queues = queues.0.borrow();
    let live = queues
        .values()
        .flatten()
        .filter(|it| it.expires > engine.clock.elapsed());
    live.map(|it| it.json.len()).sum()
}

fn add(call: Call, id: InstanceId) -> Outcome {
    let item = Item {
        json: json_of(call.engine, &call.present(1)?)?,
        expires: call.engine.clock.elapsed() + lifetime(call, 2)?,
        priority: call.optional_number(3)?.unwrap_or(0.0),
        hidden_until: 0.0,
        receipt: String::new(),
    };
    ask(call, id, ("AddAsync", ""), |engine, queue| {
        make_room(engine, item.json.len())?;
        with_items(engine, queue, |items| {
            items.insert(
                items.partition_point(|it| it.priority >= item.priority),
                item,
            );
        });
        Ok(Vec::new())
    })
}

struct Read {
    queue: Rc<Handle>,
    count: usize,
    fewest: usize,
    deadline: f64,
    request: Request,
    caller: Parked,
}

fn read(call: Call, id: InstanceId) -> Outcome {
    let (engine, queue) = (call.engine, call.engine.backing::<Handle>(id)?);
    let count @ 1..=MOST_READ = call.int64(1)? else {
        return Err("InvalidParameter: The field count must be between 1 and 100.".into());
    };
    let timeout = call.optional_number(3)?.filter(|it| *it >= 0.0);
    let read = Read {
        count: count as usize,
        fewest: if call.is_truthy(2) { count as usize } else { 1 },
        deadline: engine.clock.elapsed() + timeout.unwrap_or(f64::INFINITY),
        request: metered(engine, &queue, "ReadAsync", "")?,
        caller: call.park()?,
        queue,
    };
    Rc::new(read).attempt(engine);
    Ok(Flow::Yield)
}

impl Read {
    fn attempt(self: Rc<Self>, engine: &Engine) {
        let (this, request) = (self.clone(), self.request.clone());
        engine.request(
            &request,
            move |engine| this.take(engine),
            |engine, taken| {
                let left = self.deadline - engine.clock.elapsed();
                match taken.transpose() {
                    Some(reply) => self.caller.wake(engine, &reply),
                    None if left <= 0.0 => {
                        self.caller.wake(engine, &Ok(vec![Value::Nil, Value::Nil]))
                    }
                    None => {
                        engine.after(frames_of_wait(left.min(POLL)), Phase::TaskWaits, |engine| {
                            self.attempt(engine);
                        })
                    }
                }
            },
        );
    }

    /// The values and the read's id, if there are enough.
    fn take(&self, engine: &Engine) -> Result<Option<Vec<Value>>, Raise> {
        with_items(engine, &self.queue, |items| {
            let visible = items.iter_mut().filter(|it| it.is_visible(engine));
            let taken: Vec<_> = visible.take(self.count).collect();
            if taken.len() < self.fewest {
                return Ok(None);
            }
            let (receipt, mut values) = (guid(&engine.universe().chance), Vec::new());
            for item in taken {
                item.hidden_until = engine.clock.elapsed() + self.queue.invisibility;
                item.receipt.clone_from(&receipt);
                values.push(engine.parse_json(&item.json)?);
            }
            Ok(Some(vec![
                engine.sequence(values)?,
                engine.text_value(&receipt),
            ]))
        })
    }
}
