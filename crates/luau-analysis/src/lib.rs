//! Luau's analyzer as a static library whose symbols all have private names.
//!
//! Its sources are compiled as they are, but for the allocator of types: `ordering/` says why.
//!
//! A dependent build script compiles its own C++ against it with the tab-separated flags in
//! `DEP_CONDUCTOR_LUAU_FLAGS`. Under Clippy nothing is compiled, and `DEP_CONDUCTOR_LUAU_SKIPPED`
//! is set instead.

/// The Luau release that the analyzer is built from.
pub const VERSION: &str = "0.720";
