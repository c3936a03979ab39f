//! A key's earlier versions.

use std::rc::Rc;

use super::{
    Address,
    budgets::{self, Use},
    contents::{rejection, results},
    listings::{list_in_pages, page_size},
};
use crate::{Call, Engine, InstanceId, Outcome, classes::services::pages::Item, universe::Version};

/// How far ahead of the clock a time may be, in milliseconds.
const FUTURE: i64 = 600_000;

/// The lengths of the parts of a version's id.
const ID_SHAPE: [usize; 4] = [16, 10, 16, 2];

/// Gives the newest version that is wanted.
fn get_newest(
    call: Call,
    address: Address,
    method: &'static str,
    is_wanted: impl Fn(&Version) -> bool + 'static,
) -> Outcome {
    budgets::ask(
        call,
        address.request(method),
        (Use::Read, false),
        move |engine| {
            let versions = engine.universe().versions(&address.store, &address.key);
            let found = versions.into_iter().rfind(|it| is_wanted(it));
            address.meter(
                engine,
                found.as_ref().and_then(|it| it.content.json.as_deref()),
                false,
            )?;
            results(engine, &address.store, &found)
        },
    )
}

pub fn get(call: Call, store: InstanceId) -> Outcome {
    let (address, id) = (Address::of(call, store)?, call.string(2)?);
    if !id.split('.').map(str::len).eq(ID_SHAPE) {
        return Err(rejection(25, "The provided version is not valid."));
    }
    get_newest(call, address, "GetVersionAsync", move |it| it.id == id)
}

pub fn get_at_time(call: Call, store: InstanceId) -> Outcome {
    let (address, time) = (Address::of(call, store)?, call.int64(2)?);
    if !(1..=call.engine.universe().milliseconds() + FUTURE).contains(&time) {
        let why = "Timestamp must be positive and not more than ten minutes in the future.";
        return Err(format!("InvalidTimestamp: {why}").into());
    }
    get_newest(call, address, "GetVersionAtTimeAsync", move |it| {
        it.updated <= time
    })
}

pub fn list(call: Call, store: InstanceId) -> Outcome {
    let address = Address::of(call, store)?;
    let is_descending = !call.is_nil(2) && call.item_of(2, "SortDirection")?.name() == "Descending";
    let latest = Some(call.int_or(4, 0)?).filter(|it| *it != 0);
    let dates = call.int_or(3, 0)?..=latest.unwrap_or(i64::MAX);
    let (request, size) = (address.request("ListVersionsAsync"), page_size(call, 5)?);
    list_in_pages(
        call,
        request,
        "DataStoreVersionPages",
        size,
        move |engine| {
            let mut versions = engine.universe().versions(&address.store, &address.key);
            versions.retain(|it| dates.contains(&it.updated));
            if is_descending {
                versions.reverse();
            }
            versions.into_iter().map(item).collect()
        },
    )
}

fn item(version: Rc<Version>) -> Item {
    Item::new("", move |engine: &Engine| {
        let properties = [
            ("CreatedTime", (version.updated as f64).into()),
            ("IsDeleted", version.content.json.is_none().into()),
            ("Version", version.id.as_str().into()),
        ];
        Ok(engine.instance_value(engine.object("DataStoreObjectVersionInfo", properties)?))
    })
}
