//! Reading and seeding DataStores, with no wait, budget or cache.

use std::rc::Rc;

use conductor_engine::{Call, Outcome, StoreId};
use mlua::Value;

use super::{Method, handle};
use crate::driver::Driver;

const STORE: &[Method<StoreId>] = &[
    ("get", |driver, store, call| {
        match driver.world.universe().read_key(store, &call.text(1)?) {
            Some(json) => call.give(call.engine.parse_json(&json)?),
            None => call.give(Value::Nil),
        }
    }),
    ("set", |driver, store, call| {
        let (key, value) = (call.text(1)?, call.value(2)?);
        let is_whole = call.number(2).is_ok_and(|it| it.fract() == 0.0) && !value.is_string();
        if value.is_nil() || (store.is_ordered && !is_whole) {
            let kind = if store.is_ordered {
                "an integer"
            } else {
                "a value"
            };
            return Err(call.raise(format_args!("set takes a key and {kind}")));
        }
        let json = call.engine.to_json(&value)?;
        driver.world.universe().seed_key(store, &key, &json);
        call.give(())
    }),
];

/// `store(name, scope?)`
pub fn open(driver: &Rc<Driver>, call: Call, is_ordered: bool) -> Outcome {
    let store = StoreId {
        name: call.text(1)?.into_owned(),
        scope: match call.is_nil(2) {
            true => "global".to_owned(),
            false => call.text(2)?.into_owned(),
        },
        is_ordered,
    };
    call.give(handle(driver, store, STORE)?)
}
