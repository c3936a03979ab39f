//! What may be stored under a key, and how it comes back.

use std::rc::Rc;

use mlua::Value;

use super::Found;
use crate::{
    Call, Engine, InstanceId, Outcome, Raise, Reply, StoreId,
    classes::{
        Method,
        services::arguments::{integer_in, number_in, variant_name},
    },
    json::Foreign,
    universe::{Content, Version},
};

/// In bytes of JSON.
const VALUE_LENGTH: usize = 4_194_304;
const METADATA_LENGTH: usize = 300;

const USER_IDS: usize = 4;

pub const KEY_INFO: &[(&str, Method)] = &[
    ("GetMetadata", |call, id| {
        let version = call.engine.backing::<Rc<Version>>(id)?;
        let json = version.content.metadata.as_deref();
        call.give(call.engine.parse_json(json.unwrap_or("{}"))?)
    }),
    ("GetUserIds", |call, id| {
        let version = call.engine.backing::<Rc<Version>>(id)?;
        let ids = version.content.user_ids.iter().copied();
        call.give(call.engine.sequence(ids.map(Value::Number))?)
    }),
];

pub const WRITE_OPTIONS: &[(&str, Method)] = &[
    ("GetMetadata", |call, id| {
        call.give(metadata_in(call.engine, id)?)
    }),
    ("SetMetadata", set_metadata),
];

/// As JSON, so that the options hold a copy.
struct Metadata(String);

fn set_metadata(call: Call, id: InstanceId) -> Outcome {
    let json = call.engine.to_json(&Value::Table(call.dictionary(1)?))?;
    call.engine.back(id, Metadata(json));
    call.give(())
}

fn metadata_in(engine: &Engine, options: InstanceId) -> Result<Value, Raise> {
    let metadata = engine.backing_if_any::<Metadata>(options);
    engine.parse_json(metadata.as_ref().map_or("{}", |it| &it.0))
}

pub fn rejection(code: u32, reason: &str) -> Raise {
    format!("502: API Services rejected request with error. Error code: {code} Reason: {reason}")
        .into()
}

/// The content for a write whose third and fourth arguments are user ids and options.
pub fn from_arguments(call: Call, store: &StoreId, value: &Value) -> Result<Content, Raise> {
    let options = call.optional_instance(4)?;
    let metadata = options.map(|it| metadata_in(call.engine, it)).transpose()?;
    let extras = (&call.value(3)?, &metadata.unwrap_or_default());
    content(call.engine, store, value, extras)
}

pub fn content(
    engine: &Engine,
    store: &StoreId,
    value: &Value,
    (user_ids, metadata): (&Value, &Value),
) -> Result<Content, Raise> {
    let kind = variant_name(engine, value);
    if store.is_ordered && integer_in(value).is_none() {
        return Err(format!("103: {kind} is not allowed in data stores.").into());
    }
    let json = engine.encode(value, Foreign::Refused).map_err(|unfit| {
        let why = "Data stores can only accept valid UTF-8 characters.";
        unfit.worded(format!("104: Cannot store {kind} in data store. {why}"))
    })?;
    if json.len() > VALUE_LENGTH {
        return Err("105: Serialized value exceeds 4MB limit.".into());
    }
    Ok(Content {
        json: Some(json.into()),
        user_ids: checked_user_ids(user_ids)?,
        metadata: checked_metadata(engine, metadata)?,
    })
}

fn checked_user_ids(list: &Value) -> Result<Vec<f64>, Raise> {
    const INVALID: &str = "513: Attribute userId format is invalid";
    let items = match list {
        Value::Nil => return Ok(Vec::new()),
        Value::Table(table) => table.sequence_values::<Value>(),
        _ => return Err(INVALID.into()),
    };
    let ids: Option<Vec<_>> = items.map(|it| number_in(&it.ok()?)).collect();
    match ids.ok_or(INVALID)? {
        ids if ids.len() > USER_IDS => Err("512: UserID size exceeds limit of 4".into()),
        ids if ids.iter().all(|it| it.fract() == 0.0) => Ok(ids),
        _ => Err(rejection(15, "The provided user ids have invalid format.")),
    }
}

fn checked_metadata(engine: &Engine, metadata: &Value) -> Result<Option<String>, Raise> {
    const INVALID: &str = "513: Attribute metadata format is invalid";
    let json = match metadata {
        Value::Nil => return Ok(None),
        Value::Table(_) => engine.encode(metadata, Foreign::Refused),
        _ => return Err(INVALID.into()),
    };
    match json.map_err(|it| it.worded(INVALID))? {
        json if json.len() <= METADATA_LENGTH => Ok(Some(json)),
        _ => Err("511: Metadata attribute size exceeds 300 bytes limit.".into()),
    }
}

/// The value and its key info, which an ordered store does not have.
pub fn results(engine: &Engine, store: &StoreId, found: &Found) -> Reply {
    let live = (found.as_ref()).and_then(|it| Some((it, it.content.json.as_ref()?)));
    let Some((version, json)) = live else {
        return Ok(vec![Value::Nil, Value::Nil]);
    };
    let value = engine.parse_json(json)?;
    if store.is_ordered {
        return Ok(vec![value, Value::Nil]);
    }
    let properties = [
        ("CreatedTime", (version.created as f64).into()),
        ("UpdatedTime", (version.updated as f64).into()),
        ("Version", version.id.as_str().into()),
    ];
    let info = engine.back(
        engine.object("DataStoreKeyInfo", properties)?,
        version.clone(),
    );
    Ok(vec![value, engine.instance_value(info)])
}
