//! Results in the forms that other programs read.

pub mod json;
pub mod junit;
pub mod lcov;
pub(crate) mod markup;
pub mod playtest_json;
pub mod stories_json;
