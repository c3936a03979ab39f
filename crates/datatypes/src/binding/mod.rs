//! The boundary with Luau's C API, and the only place in this crate with `unsafe`.
//!
//! mlua's own callbacks raise errors as userdata, where Roblox raises strings that games match and
//! concatenate. So each member is a plain C function, and each value a tagged userdata.
//!
//! Luau raises its errors as C++ exceptions, which run Rust's destructors on their way out.

#![allow(unsafe_code)]

mod args;
mod builder;
mod definition;
mod dispatch;
mod fault;
mod push;
mod read;
mod stack;
mod table;
mod userdata;

pub(crate) use args::Args;
pub(crate) use builder::Builder;
pub(crate) use definition::{Datatype, Definition};
pub(crate) use dispatch::install;
pub(crate) use fault::{Fault, Outcome};
pub use push::Push;
pub(crate) use push::{Each, Returns};
pub use read::Read;
pub(crate) use read::{Bytes, Instance};
pub use stack::Stack;
pub(crate) use stack::{Kind, with_stack};
pub(crate) use table::{Record, Table};
pub(crate) use userdata::{FIRST_TAG, Userdata};
