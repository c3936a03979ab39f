//! What one player may send in a second. An event's own budget comes on top of the shared one, so
//! that raising it is all that a large or a frequent event needs.

use crate::model::{Budget, Schema};

const BYTES_PER_SECOND: u32 = 512 * 1024;
const EVENTS_PER_SECOND: u32 = 10_000;

pub fn bytes_per_second(schema: &Schema) -> u64 {
    total(schema, |it| it.bytes_per_second, BYTES_PER_SECOND)
}

pub fn events_per_second(schema: &Schema) -> u64 {
    total(schema, |it| it.events_per_second, EVENTS_PER_SECOND)
}

fn total(schema: &Schema, limit: fn(Budget) -> Option<u32>, default: u32) -> u64 {
    let events = schema.events.iter().map(|it| it.budget);
    let own = events.chain(schema.functions.iter().map(|it| it.budget));
    let shared = limit(schema.options.budget).unwrap_or(default);
    own.filter_map(limit).chain([shared]).map(u64::from).sum()
}
