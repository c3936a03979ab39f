//! What begins each message, and what tells two schemas apart.

use std::fmt::Write;

use xxhash_rust::xxh3::xxh3_64;

use super::{Part, size::Span};
use crate::model::{Schema, Side};

/// Raise it with any change to the wire, so that old and new modules refuse each other.
const WIRE_VERSION: u32 = 2;

/// Roblox drops an unreliable event above 1,000 bytes, of which a buffer's own header takes four.
pub const UNRELIABLE_BYTES: u64 = 996;

/// The side list's header.
const LIST_BYTES: u64 = 2;

/// This byte is followed by the id, as a u16.
const LONG_ID: usize = 255;

/// Each direction of each remote counts for itself.
pub struct Ids {
    /// These follow the lists of the schema.
    pub events: Vec<usize>,
    pub requests: Vec<usize>,
    pub replies: Vec<usize>,
}

impl Ids {
    pub fn of(schema: &Schema) -> Self {
        // The server's first reliable id is the reply to any call that failed.
        let mut counts = [[0, 1], [0, 0]];
        let mut next = |from: Side, reliable: bool| {
            let count = &mut counts[usize::from(from == Side::Client)][usize::from(reliable)];
            *count += 1;
            *count - 1
        };
        let (events, functions) = (schema.events.iter(), schema.functions.iter());
        Self {
            events: events.map(|it| next(it.from, it.reliable)).collect(),
            requests: functions
                .clone()
                .map(|_| next(Side::Client, true))
                .collect(),
            replies: functions.map(|_| next(Side::Server, true)).collect(),
        }
    }
}

pub fn id_bytes(id: usize) -> Vec<u8> {
    match id {
        ..LONG_ID => vec![id as u8],
        _ => vec![LONG_ID as u8, id as u8, (id >> 8) as u8],
    }
}

impl Part {
    /// Of a packet that holds one message, with these as its arguments.
    pub fn packet_size(&self, id: usize) -> Span {
        let total = |bytes: u64, side: u64| {
            let list = if side > 0 { LIST_BYTES } else { 0 };
            (bytes.saturating_add(side)).saturating_add(list + id_bytes(id).len() as u64)
        };
        let (bytes, side) = (self.size.bytes, self.size.side);
        Span {
            least: total(bytes.least, side.least),
            greatest: total(bytes.greatest, side.greatest),
        }
    }
}

/// Of all that the two ends must agree on. Comments, spacing and options play no part.
pub fn schema_hash(schema: &Schema) -> String {
    let mut text = WIRE_VERSION.to_string();
    for (_, ty) in schema.types.iter() {
        let _ = write!(text, "{ty:?}");
    }
    for it in &schema.events {
        let _ = write!(
            text,
            "{:?}",
            (&it.name.path, it.from, it.reliable, &it.data)
        );
    }
    for it in &schema.functions {
        let _ = write!(text, "{:?}", (&it.name.path, &it.data, &it.returns));
    }
    format!("{:016x}", xxh3_64(text.as_bytes()))
}
