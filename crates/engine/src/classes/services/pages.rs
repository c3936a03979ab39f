//! Pages, over a listing as it stood when it was asked for.

use std::{cell::Cell, rc::Rc};

use mlua::Value;

use super::Behaviour;
use crate::{Call, Engine, InstanceId, Outcome, Raise, Reply};

pub const BEHAVIOURS: &[Behaviour] = &[Behaviour {
    methods: &[
        ("AdvanceToNextPageAsync", advance),
        ("GetCurrentPage", |call, id| {
            let pages = call.engine.backing::<Pages>(id)?;
            let items = pages.current().iter().map(|it| (it.show)(call.engine));
            call.give(call.engine.sequence(items.collect::<Reply>()?)?)
        }),
    ],
    ..Behaviour::of("Pages")
}];

type Show = Box<dyn Fn(&Engine) -> Result<Value, Raise>>;
pub type Turn = Box<dyn FnOnce(&Engine) -> Reply>;
/// Makes the request for a later page, which costs what the first one did.
pub type Fetch = Rc<dyn Fn(Call, Turn) -> Outcome>;

pub struct Item {
    /// What a later listing passes to start after this item.
    cursor: String,
    show: Show,
}

struct Pages {
    items: Vec<Item>,
    size: usize,
    start: Cell<usize>,
    fetch: Fetch,
}

impl Item {
    pub fn new(cursor: &str, show: impl Fn(&Engine) -> Result<Value, Raise> + 'static) -> Self {
        let (cursor, show) = (cursor.to_owned(), Box::new(show));
        Self { cursor, show }
    }
}

impl Pages {
    fn current(&self) -> &[Item] {
        let rest = self.items.get(self.start.get()..).unwrap_or_default();
        &rest[..rest.len().min(self.size)]
    }

    fn is_finished(&self) -> bool {
        self.start.get() + self.size >= self.items.len()
    }
}

pub fn open(engine: &Engine, class: &str, items: Vec<Item>, size: usize, fetch: Fetch) -> Reply {
    let pages = Pages {
        items,
        size,
        start: Cell::new(0),
        fetch,
    };
    let id = engine.back(engine.object(class, [])?, pages);
    show_position(engine, id)?;
    Ok(vec![engine.instance_value(id)])
}

fn show_position(engine: &Engine, id: InstanceId) -> Result<(), Raise> {
    let pages = engine.backing::<Pages>(id)?;
    if engine.class_of(id).property("Cursor").is_some() {
        let last = pages.current().last().filter(|_| !pages.is_finished());
        engine.keep(id, "Cursor", last.map_or("", |it| &it.cursor))?;
    }
    engine.keep(id, "IsFinished", pages.is_finished())
}

fn advance(call: Call, id: InstanceId) -> Outcome {
    let pages = call.engine.backing::<Pages>(id)?;
    if pages.is_finished() {
        return Err("No pages to advance to".into());
    }
    let fetch = pages.fetch.clone();
    let turn = move |engine: &Engine| {
        pages.start.update(|start| start + pages.size);
        show_position(engine, id).map(|()| Vec::new())
    };
    fetch(call, Box::new(turn))
}
