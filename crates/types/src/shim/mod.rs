//! Safe wrappers around the C++ in `shim/`, none of which lets an exception out.
#![allow(unsafe_code)]
#![allow(
    improper_ctypes,
    reason = "the shim only hands references to Rust types back"
)]

mod analyzer;
mod bridge;
mod parsed;

// The shim's `operator new` calls mimalloc, so it must be linked even where Rust does not use it.
use libmimalloc_sys as _;

pub use analyzer::{Analyzer, Settings};
pub use bridge::{Location, Report};
pub use parsed::{Parsed, syntax_error};

// SAFETY: matches `shim/crash.cpp`, and may be called at any time from any thread.
unsafe extern "C" {
    safe fn conductor_name_file_on_crash();
}

/// From now on, a segmentation fault or a stack overflow inside the analyzer writes one line to
/// standard error, naming the file that was being checked, and exits with 1.
pub fn name_file_on_crash() {
    conductor_name_file_on_crash();
}
