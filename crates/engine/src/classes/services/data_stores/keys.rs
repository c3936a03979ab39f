//! Reading and writing one key.

use std::{
    cell::RefCell,
    collections::{BTreeMap, VecDeque},
    rc::Rc,
};

use mlua::{Function, Value};

use super::{
    Address, Found,
    budgets::{self, Use},
    contents::{self, rejection, results},
};
use crate::{
    Call, Engine, Flow, InstanceId, Outcome, Parked, Phase, Raise, Reply, StoreId,
    universe::{Content, Version},
};

/// In seconds.
const CACHE_TIME: f64 = 4.0;

type Begin = Box<dyn FnOnce(&Engine)>;

/// One server's writes to a key run one at a time, so only another server makes one run again.
/// Each key with a write under way has those that wait for it.
#[derive(Default)]
struct Lanes(RefCell<BTreeMap<(StoreId, String), VecDeque<Begin>>>);

/// A write whose turn has come.
struct Write {
    address: Address,
    caller: Parked,
}

impl Address {
    fn latest(&self, engine: &Engine) -> Found {
        engine.universe().latest(&self.store, &self.key)
    }

    fn fetch(&self, engine: &Engine) -> Result<Found, Raise> {
        let found = self.latest(engine);
        self.meter(
            engine,
            found.as_ref().and_then(|it| it.content.json.as_deref()),
            false,
        )?;
        Ok(found)
    }

    fn commit(&self, engine: &Engine, content: Content) -> Result<Rc<Version>, Raise> {
        self.meter(engine, content.json.as_deref(), true)?;
        Ok(engine.universe().commit(&self.store, &self.key, content))
    }

    fn cache_key(&self) -> (String, String) {
        (self.store.scope.clone(), self.key.clone())
    }

    fn cached(&self, engine: &Engine) -> Option<Found> {
        let (since, found) = self.handle.cache.borrow().get(&self.cache_key())?.clone();
        (engine.clock.elapsed() - since < CACHE_TIME).then_some(found)
    }

    fn remember(&self, engine: &Engine, found: Found) {
        let entry = (engine.clock.elapsed(), found);
        self.handle
            .cache
            .borrow_mut()
            .insert(self.cache_key(), entry);
    }

    fn remember_and_give(&self, engine: &Engine, found: Found) -> Reply {
        self.remember(engine, found.clone());
        results(engine, &self.store, &found)
    }
}

pub fn get(call: Call, store: InstanceId) -> Outcome {
    let (engine, address) = (call.engine, Address::of(call, store)?);
    let options = call.optional_instance(2)?;
    let use_cache = options.map(|it| engine.get(it, "UseCache")).transpose()?;
    let uses_cache = use_cache.is_none_or(|it| it.is_true());
    if let Some(found) = address.cached(engine).filter(|_| uses_cache) {
        let (caller, reply) = (call.park()?, results(engine, &address.store, &found));
        engine.after(1, Phase::TaskWaits, move |engine| {
            caller.wake(engine, &reply)
        });
        return Ok(Flow::Yield);
    }
    let (request, cost) = (
        address.request("GetAsync"),
        (&[Use::Read][..], address.store.is_ordered),
    );
    budgets::pay(call, &request.clone(), cost, move |engine, caller| {
        let source = address.clone();
        engine.request(
            &request,
            move |engine| source.fetch(engine),
            move |engine, found| {
                caller.wake(
                    engine,
                    &found.and_then(|it| address.remember_and_give(engine, it)),
                );
            },
        );
    })
}

/// Calls `begin` once there is budget, and this server's earlier writes to the key have ended.
fn write(
    call: Call,
    address: Address,
    (method, uses): (&'static str, &[Use]),
    begin: impl FnOnce(&Engine, Write) + 'static,
) -> Outcome {
    let (request, cost) = (address.request(method), (uses, address.store.is_ordered));
    budgets::pay(call, &request, cost, move |engine, caller| {
        let (lanes, lane) = (
            engine.state::<Lanes>(),
            (address.store.clone(), address.key.clone()),
        );
        let begin = move |engine: &Engine| begin(engine, Write { address, caller });
        if let Some(waiting) = lanes.0.borrow_mut().get_mut(&lane) {
            return waiting.push_back(Box::new(begin));
        }
        lanes.0.borrow_mut().insert(lane, VecDeque::new());
        begin(engine);
    })
}

impl Write {
    fn end(self, engine: &Engine, reply: Reply) {
        let (lanes, lane) = (
            engine.state::<Lanes>(),
            (self.address.store, self.address.key),
        );
        let next = (lanes.0.borrow_mut().get_mut(&lane)).and_then(VecDeque::pop_front);
        match next {
            Some(begin) => begin(engine),
            None => drop(lanes.0.borrow_mut().remove(&lane)),
        }
        self.caller.wake(engine, &reply);
    }

    /// Does `work` on the backend, and gives the caller what `show` makes of that.
    fn send<T: 'static>(
        self,
        engine: &Engine,
        method: &'static str,
        work: impl FnOnce(&Engine, &Address) -> Result<T, Raise> + 'static,
        show: fn(&Engine, &Address, T) -> Reply,
    ) {
        let (address, request) = (self.address.clone(), self.address.request(method).writing());
        engine.request(
            &request,
            move |engine| work(engine, &address),
            move |engine, result| {
                let reply = result.and_then(|it| show(engine, &self.address, it));
                self.end(engine, reply);
            },
        );
    }

    fn read_and_transform(self, engine: &Engine, transform: Function) {
        let (address, request) = (self.address.clone(), self.address.request("UpdateAsync"));
        engine.request(
            &request,
            move |engine| address.fetch(engine),
            |engine, found| {
                let store = &self.address.store;
                match found.and_then(|it| Ok((transformed(engine, store, &transform, &it)?, it))) {
                    Ok((Some(content), found)) => self.swap(engine, transform, found, content),
                    Ok((None, _)) => self.end(engine, Ok(vec![Value::Nil, Value::Nil])),
                    Err(error) => self.end(engine, Err(error)),
                }
            },
        );
    }

    /// Writes `content` if the key still holds `seen`, and otherwise starts again.
    fn swap(self, engine: &Engine, transform: Function, seen: Found, content: Content) {
        let address = self.address.clone();
        let request = address.request("UpdateAsync").writing();
        let work = move |engine: &Engine| {
            let is_unchanged =
                address.latest(engine).as_ref().map(Rc::as_ptr) == seen.as_ref().map(Rc::as_ptr);
            is_unchanged
                .then(|| address.commit(engine, content))
                .transpose()
        };
        engine.request(&request, work, |engine, written| {
            if matches!(written, Ok(None)) {
                return self.read_and_transform(engine, transform);
            }
            let reply = written.and_then(|it| self.address.remember_and_give(engine, it));
            self.end(engine, reply);
        });
    }
}

/// `None` if the game's function cancels the update.
fn transformed(
    engine: &Engine,
    store: &StoreId,
    transform: &Function,
    found: &Found,
) -> Result<Option<Content>, Raise> {
    let mut values = engine.call_at_once(transform, results(engine, store, found)?)?;
    values.resize(3, Value::Nil);
    let content = || contents::content(engine, store, &values[0], (&values[1], &values[2]));
    (!values[0].is_nil()).then(content).transpose()
}

pub fn update(call: Call, store: InstanceId) -> Outcome {
    let (address, transform) = (Address::of(call, store)?, call.handler(2)?);
    write(
        call,
        address,
        ("UpdateAsync", &[Use::Write, Use::Read]),
        |engine, write| {
            write.read_and_transform(engine, transform);
        },
    )
}

pub fn set(call: Call, store: InstanceId) -> Outcome {
    let address = Address::of(call, store)?;
    let content = contents::from_arguments(call, &address.store, &call.present(2)?)?;
    let work = |engine: &Engine, address: &Address| address.commit(engine, content);
    write(
        call,
        address,
        ("SetAsync", &[Use::Write]),
        |engine, write| {
            write.send(engine, "SetAsync", work, |engine, address, version| {
                let id = (!address.store.is_ordered).then(|| engine.text_value(&version.id));
                address.remember(engine, Some(version));
                Ok(vec![id.unwrap_or_default()])
            });
        },
    )
}

pub fn increment(call: Call, store: InstanceId) -> Outcome {
    let (address, delta) = (Address::of(call, store)?, call.int_or(2, 1)?);
    // A live server rounds a fraction here, where other `int` arguments lose it.
    let delta = call
        .optional_number(2)?
        .map_or(delta, |it| it.round() as i64);
    let extras = contents::from_arguments(call, &address.store, &Value::Integer(0))?;
    let work = move |engine: &Engine, address: &Address| {
        let old = address
            .latest(engine)
            .and_then(|it| it.content.json.clone());
        let old: Option<i64> = old.map_or(Some(0), |json| json.parse().ok());
        let old = old.ok_or_else(|| rejection(24, "Key value is not numeric."))?;
        let json = Some(old.saturating_add(delta).to_string().into());
        address.commit(engine, Content { json, ..extras }).map(Some)
    };
    write(
        call,
        address,
        ("IncrementAsync", &[Use::Write]),
        |engine, write| {
            write.send(engine, "IncrementAsync", work, |engine, address, found| {
                address.remember_and_give(engine, found)
            });
        },
    )
}

pub fn remove(call: Call, store: InstanceId) -> Outcome {
    let work = |engine: &Engine, address: &Address| {
        let old = address
            .latest(engine)
            .filter(|it| it.content.json.is_some());
        if old.is_some() {
            address.commit(engine, Content::default())?;
        }
        Ok(old)
    };
    write(
        call,
        Address::of(call, store)?,
        ("RemoveAsync", &[Use::Remove]),
        move |engine, write| {
            write.send(engine, "RemoveAsync", work, |engine, address, old| {
                address.remember(engine, None);
                results(engine, &address.store, &old)
            });
        },
    )
}
