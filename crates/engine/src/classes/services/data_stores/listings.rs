//! Calls that read many keys or stores at once.

use std::{collections::BTreeMap, rc::Rc};

use mlua::Value;

use super::{
    Address, Handle,
    budgets::{self, Use},
};
use crate::{
    Call, Engine, InstanceId, Outcome, Raise, Request,
    classes::services::{
        arguments::integer_in,
        pages::{self, Fetch, Item},
    },
};

const DEFAULT_PAGE: usize = 50;

/// For a page of an ordered store, and for a batch.
const MOST_KEYS: usize = 100;

pub fn page_size(call: Call, index: usize) -> Result<usize, Raise> {
    let size = usize::try_from(call.int_or(index, 0)?).ok();
    Ok(size.filter(|it| *it > 0).unwrap_or(DEFAULT_PAGE))
}

pub fn list_in_pages(
    call: Call,
    request: Request,
    class: &'static str,
    size: usize,
    items: impl FnOnce(&Engine) -> Vec<Item> + 'static,
) -> Outcome {
    let kind = (Use::List, request.method == "GetSortedAsync");
    let fetch: Fetch = Rc::new(move |call, work| budgets::ask(call, request.clone(), kind, work));
    let later = fetch.clone();
    fetch(
        call,
        Box::new(move |engine| pages::open(engine, class, items(engine), size, later)),
    )
}

fn request(method: &'static str, store: &str) -> Request {
    Request::read("DataStoreService", method).about(store, "")
}

/// Whether a name has the prefix in the first argument, and comes after the cursor in the third.
fn name_filter(call: Call) -> Result<impl Fn(&str) -> bool + use<>, Raise> {
    let (prefix, cursor) = (call.string_or(1, "")?, call.string_or(3, "")?);
    Ok(move |name: &str| name.starts_with(&prefix) && name > cursor.as_str())
}

pub fn list_keys(call: Call, store: InstanceId) -> Outcome {
    let id = call.engine.backing::<Handle>(store)?.id.clone();
    let (is_wanted, skips_removed) = (name_filter(call)?, call.is_truthy(4));
    let request = request("ListKeysAsync", &id.name);
    list_in_pages(
        call,
        request,
        "DataStoreKeyPages",
        page_size(call, 2)?,
        move |engine| {
            let (universe, mut names) = (engine.universe(), Vec::new());
            for store in universe.stores() {
                let prefix = match &*id.scope {
                    _ if store.name != id.name || store.is_ordered => continue,
                    "" => format!("{}/", store.scope),
                    scope if scope == store.scope => String::new(),
                    _ => continue,
                };
                let entries = universe.entries(&store).into_iter();
                let listed = entries.filter(|(_, it)| !skips_removed || it.content.json.is_some());
                names.extend(listed.map(|(key, _)| format!("{prefix}{key}")));
            }
            names.retain(|name| is_wanted(name));
            names.sort();
            let item = |name: String| {
                Item::new(&name.clone(), move |engine| {
                    let key = engine.object("DataStoreKey", [("KeyName", name.as_str().into())])?;
                    Ok(engine.instance_value(key))
                })
            };
            names.into_iter().map(item).collect()
        },
    )
}

pub fn list_stores(call: Call, _: InstanceId) -> Outcome {
    super::on_server(call)?;
    let (is_wanted, request) = (name_filter(call)?, request("ListDataStoresAsync", ""));
    list_in_pages(
        call,
        request,
        "DataStoreListingPages",
        page_size(call, 2)?,
        move |engine| {
            let (universe, mut times) = (engine.universe(), BTreeMap::new());
            for store in universe
                .stores()
                .iter()
                .filter(|it| !it.is_ordered && is_wanted(&it.name))
            {
                for (_, version) in universe.entries(store) {
                    let (first, last) = times.entry(store.name.clone()).or_insert((i64::MAX, 0));
                    (*first, *last) = (version.created.min(*first), version.updated.max(*last));
                }
            }
            let item = |(name, (first, last)): (String, (i64, i64))| {
                Item::new(&name.clone(), move |engine| {
                    let properties = [
                        ("DataStoreName", name.as_str().into()),
                        ("CreatedTime", (first as f64).into()),
                        ("UpdatedTime", (last as f64).into()),
                    ];
                    Ok(engine.instance_value(engine.object("DataStoreInfo", properties)?))
                })
            };
            times.into_iter().map(item).collect()
        },
    )
}

pub fn get_sorted(call: Call, store: InstanceId) -> Outcome {
    let id = call.engine.backing::<Handle>(store)?.id.clone();
    let (is_ascending, size) = (call.is_truthy(1), call.number(2)? as usize);
    if !(1..=MOST_KEYS).contains(&size) {
        return Err("106: PageSize must be within a predefined range".into());
    }
    let bound = |index, default| -> Result<i64, Raise> {
        match call.value(index)? {
            Value::Nil => Ok(default),
            value => Ok(integer_in(&value).ok_or("106: MaxValue and MinValue must be integers.")?),
        }
    };
    let range = bound(3, i64::MIN)?..=bound(4, i64::MAX)?;
    if range.is_empty() {
        return Err("107: MaxValue must be greater than or equal to MinValue.".into());
    }
    list_in_pages(
        call,
        request("GetSortedAsync", &id.name),
        "DataStorePages",
        size,
        move |engine| {
            let entries = engine.universe().entries(&id).into_iter();
            let mut ranked: Vec<(i64, String)> = entries
                .filter_map(|(key, it)| Some((it.content.json.as_ref()?.parse().ok()?, key)))
                .filter(|(value, _)| range.contains(value))
                .collect();
            ranked.sort();
            if !is_ascending {
                ranked.reverse();
            }
            let item = |(value, key): (i64, String)| {
                Item::new("", move |engine| {
                    engine.record([
                        ("key", engine.text_value(&key)),
                        ("value", Value::Number(value as f64)),
                    ])
                })
            };
            ranked.into_iter().map(item).collect()
        },
    )
}

pub fn batch_get(call: Call, store: InstanceId) -> Outcome {
    let (id, keys) = (
        call.engine.backing::<Handle>(store)?.id.clone(),
        call.array(1)?,
    );
    if !id.is_ordered {
        return Err("BatchGetAsync is only supported on an OrderedDataStore".into());
    }
    if !(1..=MOST_KEYS).contains(&keys.len()) {
        return Err(format!("BatchGetAsync takes from 1 to {MOST_KEYS} keys").into());
    }
    let address = |key| Address::new(call.engine, store, &call.to_text(key));
    let addresses = keys.iter().map(address).collect::<Result<Vec<_>, _>>()?;
    budgets::ask(
        call,
        request("BatchGetAsync", &id.name),
        (Use::Read, true),
        move |engine| {
            let mut found = Vec::new();
            for Address { key, .. } in &addresses {
                if let Some(json) = engine.universe().read_key(&id, key) {
                    found.push((
                        key.as_str(),
                        engine.record([("value", engine.parse_json(&json)?)])?,
                    ));
                }
            }
            Ok(vec![engine.record(found)?])
        },
    )
}
