//! The options of `join`.

use conductor_engine::{Call, Device, Membership, Raise, Visitor};
use mlua::{FromLua, Table, Value};

const OPTIONS: [&str; 7] = [
    "name",
    "displayName",
    "userId",
    "device",
    "latency",
    "groups",
    "friends",
];

/// What is left out is as for the player of this number.
pub fn read(call: Call, number: u32) -> Result<Visitor, Raise> {
    let usual = Visitor::numbered(number);
    let options = match call.value(1)? {
        Value::Nil => return Ok(usual),
        Value::Table(options) => options,
        _ => return Err(call.raise("join takes a table, such as { name = \"Ada\" }")),
    };
    for pair in options.pairs::<Value, Value>() {
        let (key, known) = (call.to_text(&pair?.0), OPTIONS.join(", "));
        if !OPTIONS.contains(&key.as_str()) {
            return Err(call.raise(format_args!("join has no option {key}; it has {known}")));
        }
    }
    let name: String = field(call, &options, "name", "a string")?.unwrap_or(usual.name);
    let latency: Option<f64> = field(call, &options, "latency", "a number")?;
    if latency.is_some_and(|it| !(0.0..=60.0).contains(&it)) {
        return Err(call.raise("latency must be from 0 to 60 seconds"));
    }
    let groups: Option<Vec<Table>> = field(call, &options, "groups", "a list of tables")?;
    let groups = groups.iter().flatten().map(|it| membership(call, it));
    Ok(Visitor {
        user_id: field(call, &options, "userId", "a number")?.unwrap_or(usual.user_id),
        display_name: field(call, &options, "displayName", "a string")?.unwrap_or(name.clone()),
        device: match field::<String>(call, &options, "device", "a string")?.as_deref() {
            None | Some("desktop") => Device::Desktop,
            Some("phone") => Device::Phone,
            Some(_) => return Err(call.raise("device must be \"desktop\" or \"phone\"")),
        },
        friends: field(call, &options, "friends", "a list of user ids")?.unwrap_or_default(),
        groups: groups.collect::<Result<_, _>>()?,
        name,
        latency,
    })
}

fn membership(call: Call, group: &Table) -> Result<Membership, Raise> {
    let id = field(call, group, "id", "a number")?;
    let id = id.ok_or_else(|| call.raise("each group needs an id"))?;
    Ok(Membership {
        name: field(call, group, "name", "a string")?.unwrap_or(format!("Group {id}")),
        rank: field(call, group, "rank", "a number up to 255")?.unwrap_or(1),
        role: field(call, group, "role", "a string")?.unwrap_or("Member".to_owned()),
        id,
    })
}

fn field<T: FromLua>(call: Call, table: &Table, key: &str, kind: &str) -> Result<Option<T>, Raise> {
    (table.get(key)).map_err(|_| call.raise(format_args!("{key} must be {kind}")))
}
