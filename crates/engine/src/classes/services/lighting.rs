//! Lighting's three views of the time of day.

use super::Behaviour;
use crate::{Engine, InstanceId, Raise, classes::Link};

const DAY: i64 = 86_400;

pub const BEHAVIOURS: &[Behaviour] = &[Behaviour {
    methods: &[
        ("GetMinutesAfterMidnight", |call, id| {
            call.give(seconds(call.engine, id)? / 60.0)
        }),
        ("SetMinutesAfterMidnight", |call, id| {
            call.give(set_seconds(call.engine, id, call.number(1)? * 60.0)?)
        }),
    ],
    links: &[
        Link::view(
            "ClockTime",
            |engine, id| Ok(f64::from((seconds(engine, id)? / 3600.0) as f32).into()),
            |engine, id, hours| set_seconds(engine, id, hours.number() * 3600.0),
        ),
        Link::adjusted("TimeOfDay", |engine, id, text| {
            set_seconds(engine, id, parse(&String::from_utf8_lossy(text.bytes())))
        }),
    ],
    ..Behaviour::of("Lighting")
}];

/// Reads `HH:MM:SS`, whose later parts may be left out.
fn parse(text: &str) -> f64 {
    let parts = text.split(':').map(|it| it.trim().parse().unwrap_or(0.0));
    parts
        .zip([3600.0, 60.0, 1.0])
        .map(|(count, unit): (f64, f64)| count * unit)
        .sum()
}

/// `ClockTime` is kept too, for the fraction of a second that the text drops.
fn seconds(engine: &Engine, id: InstanceId) -> Result<f64, Raise> {
    match engine.kept_as(id, "ClockTime") {
        Some(hours) => Ok(hours.number() * 3600.0),
        None => Ok(parse(&engine.text_of(id, "TimeOfDay")?)),
    }
}

fn set_seconds(engine: &Engine, id: InstanceId, seconds: f64) -> Result<(), Raise> {
    let seconds = seconds.rem_euclid(DAY as f64);
    engine.keep(id, "ClockTime", seconds / 3600.0)?;
    let whole = seconds.round() as i64 % DAY;
    let text = format!(
        "{:02}:{:02}:{:02}",
        whole / 3600,
        whole / 60 % 60,
        whole % 60
    );
    engine.keep(id, "TimeOfDay", text.as_str())
}
