//! MemoryStoreService: maps and queues that all servers share, and whose items expire.

mod maps;
mod queues;

use std::{cell::RefCell, rc::Rc};

use mlua::Value;

use super::Behaviour;
use crate::{
    Call, Engine, InstanceId, Outcome, Raise, Reply, Request, Side, json::Foreign, universe::Window,
};

/// In bytes of JSON.
const VALUE_LENGTH: usize = 32 * 1024;

/// In seconds.
const LONGEST_LIFE: i64 = 3_888_000;

pub const BEHAVIOURS: &[Behaviour] = &[
    Behaviour {
        methods: &[
            ("GetHashMap", |call, _| open(call, "MemoryStoreHashMap")),
            ("GetQueue", |call, _| open(call, "MemoryStoreQueue")),
            ("GetSortedMap", |call, _| open(call, "MemoryStoreSortedMap")),
        ],
        ..Behaviour::of("MemoryStoreService")
    },
    Behaviour {
        methods: maps::HASH_MAP,
        ..Behaviour::of("MemoryStoreHashMap")
    },
    Behaviour {
        methods: maps::SORTED_MAP,
        ..Behaviour::of("MemoryStoreSortedMap")
    },
    Behaviour {
        methods: queues::QUEUE,
        ..Behaviour::of("MemoryStoreQueue")
    },
];

/// What is behind a map or a queue object.
struct Handle {
    class: &'static str,
    name: String,
    /// For how many seconds a queue hides what is read from it.
    invisibility: f64,
}

#[derive(Default)]
struct Requests(RefCell<Window>);

fn open(call: Call, class: &'static str) -> Outcome {
    call.only_on(
        Side::Server,
        "MemoryStoreService can only be used on the server",
    )?;
    let handle = Handle {
        class,
        name: call.string(1)?,
        invisibility: call.int_or(2, 30)? as f64,
    };
    call.give(call.engine.back(call.engine.object(class, [])?, handle))
}

fn json_of(engine: &Engine, value: &Value) -> Result<Rc<str>, Raise> {
    let json = engine.encode(value, Foreign::Refused);
    match json.map_err(|it| it.worded("InvalidRequest: Unable to convert value to json."))? {
        json if json.len() <= VALUE_LENGTH => Ok(json.into()),
        _ => Err("ItemValueSizeTooLarge: The item value size is too large.".into()),
    }
}

fn lifetime(call: Call, index: usize) -> Result<f64, Raise> {
    match call.int64(index)? {
        seconds @ 0..=LONGEST_LIFE => Ok(seconds as f64),
        _ => Err(
            "InvalidExpirationTime: The field 'expiration' time must be between 0 and 3,888,000."
                .into(),
        ),
    }
}

/// The request, once it is counted against the game's quota.
fn metered(
    engine: &Engine,
    handle: &Handle,
    method: &'static str,
    key: &str,
) -> Result<Request, Raise> {
    let universe = engine.universe();
    let (limit, now) = (1000 + 120 * universe.user_count(), engine.clock.elapsed());
    if !(universe.state::<Requests>().0.borrow_mut()).admit(1, limit, now) {
        return Err("TotalRequestsOverLimit: Request was throttled by the game's quota.".into());
    }
    let request = Request::read("MemoryStoreService", method).about(&handle.name, key);
    Ok(match method {
        "AddAsync" | "RemoveAsync" | "SetAsync" => request.writing(),
        _ => request,
    })
}

fn ask(
    call: Call,
    id: InstanceId,
    (method, key): (&'static str, &str),
    work: impl FnOnce(&Engine, &Handle) -> Reply + 'static,
) -> Outcome {
    let handle = call.engine.backing::<Handle>(id)?;
    let request = metered(call.engine, &handle, method, key)?;
    call.ask(request, move |engine| work(engine, &handle))
}

/// Fails if the game's memory quota has no room for this many more bytes.
fn make_room(engine: &Engine, bytes: usize) -> Result<(), Raise> {
    let quota = 64 * 1024 + 1229 * engine.universe().user_count();
    match bytes == 0 || maps::bytes(engine) + queues::bytes(engine) + bytes <= quota {
        true => Ok(()),
        false => Err("TotalMemoryOverLimit: The game's memory quota is used up.".into()),
    }
}
