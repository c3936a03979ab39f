//! Roblox's dialect of JSON, in which values reach HttpService and every store.

mod decode;
mod encode;

pub(crate) use encode::Foreign;

/// Both directions recurse once for each level.
const NESTING: usize = 300;
