//! `print` and `warn`, and the functions that only talk to Studio's tools.

use mlua::Value;

use super::Global;
use crate::{Call, Event, Flow, Outcome, Raise};

pub const FUNCTIONS: &[Global] = &[
    ("print", |call| {
        call.engine.report(Event::Print(line(call)?));
        Ok(Flow::Return)
    }),
    ("warn", |call| {
        call.engine.report(Event::Warning(line(call)?));
        Ok(Flow::Return)
    }),
    ("debug.profilebegin", label),
    ("debug.profileend", |_| Ok(Flow::Return)),
    ("debug.setmemorycategory", label),
    ("debug.resetmemorycategory", |_| Ok(Flow::Return)),
    ("collectgarbage", collect_garbage),
];

fn line(call: Call) -> Result<String, Raise> {
    let values = call.values_from(1)?;
    let texts: Vec<_> = values.iter().map(|value| call.to_text(value)).collect();
    Ok(texts.join(" "))
}

/// A label for the profiler has no effect that a script can see.
fn label(call: Call) -> Outcome {
    call.text(1).map(|_| Flow::Return)
}

fn collect_garbage(call: Call) -> Outcome {
    match call.value(1)? {
        Value::String(option) if option == "count" => {
            call.give((call.engine.vm.used_memory() >> 10) as f64)
        }
        _ => Err(call.raise("collectgarbage must be called with 'count'; use gcinfo() instead")),
    }
}
