//! LogService's messages, whose `{key}` places are filled from a table.

use mlua::Value;

use super::Behaviour;
use crate::{Call, Event, Outcome};

pub const BEHAVIOURS: &[Behaviour] = &[Behaviour {
    methods: &[
        ("Info", |call, _| log(call, Event::Print)),
        ("Output", |call, _| log(call, Event::Print)),
        ("Warn", |call, _| log(call, Event::Warning)),
    ],
    ..Behaviour::of("LogService")
}];

fn log(call: Call, kind: fn(String) -> Event) -> Outcome {
    let template = call.text(1)?;
    let context = (!call.is_nil(2)).then(|| call.dictionary(2)).transpose()?;
    let mut parts = template.split('{');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let filled = part.split_once('}').and_then(|(key, rest)| {
            let value: Value = context.as_ref()?.raw_get(key).ok()?;
            (!value.is_nil()).then(|| call.to_text(&value) + rest)
        });
        text += &filled.unwrap_or_else(|| format!("{{{part}"));
    }
    call.engine.report(kind(text));
    call.give(())
}
