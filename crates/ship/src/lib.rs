//! Shipping a game: the build, its splice into a saved place, and releases through Open Cloud.

mod claim;
mod classes;
pub mod cloud;
mod code;
mod place;
mod refusal;
pub mod release;
pub mod splice;

pub use code::Node;
pub use place::{Format, read_file};
pub use refusal::Refusal;
