//! Every clock that a script can read.

use mlua::{Function, MultiValue, Table, Value};

use super::Global;
use crate::{Call, Engine, Outcome};

pub const FUNCTIONS: &[Global] = &[
    ("os.clock", fine_elapsed),
    ("elapsedTime", fine_elapsed),
    ("ElapsedTime", fine_elapsed),
    ("time", |call| call.give(call.engine.clock.elapsed())),
    ("tick", |call| {
        call.give(call.engine.clock.finely(call.engine.clock.unix_time()))
    }),
];

fn fine_elapsed(call: Call) -> Outcome {
    call.give(call.engine.clock.finely(call.engine.clock.elapsed()))
}

/// Luau's own `os.time` and `os.date` do the calendar's work, for the virtual time and in UTC,
/// which is the time zone of Roblox's servers.
pub fn wrap_calendar(engine: &Engine) -> mlua::Result<()> {
    let os: Table = engine.lua().globals().get("os")?;
    let (time, date): (Function, Function) = (os.get("time")?, os.get("date")?);
    let now = |call: Call| Value::Number(call.engine.clock.unix_time().floor());
    let time = engine.function("time", move |call| match call.value(1)? {
        Value::Nil => call.give(now(call)),
        fields => forward(call, &time, vec![fields]),
    })?;
    let date = engine.function("date", move |call| {
        let format = if call.is_nil(1) {
            "%c".into()
        } else {
            call.text(1)?
        };
        let format = format!("!{}", format.strip_prefix('!').unwrap_or(&format));
        let when = if call.is_nil(2) {
            now(call)
        } else {
            call.value(2)?
        };
        forward(call, &date, vec![call.engine.text_value(&format), when])
    })?;
    os.set("time", time)?;
    os.set("date", date)
}

fn forward(call: Call, function: &Function, arguments: Vec<Value>) -> Outcome {
    let result = function.call::<Value>(MultiValue::from_vec(arguments));
    call.give(result.map_err(|error| {
        let cause = crate::call::cause_of(&error);
        call.raise(cause.lines().next().unwrap_or_default())
    })?)
}
