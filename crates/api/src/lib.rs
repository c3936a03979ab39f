//! The pinned Roblox API as one model.

use selene_lib::standard_library::StandardLibrary;

/// The day on which the pinned API was published, as `YYYY-MM-DD`.
pub const DATE: &str = "2026-09-23";
/// The Roblox release that the pinned API describes.
pub const ROBLOX_VERSION: &str = "0.741";

/// Whether instances of `class` have a member of this name. Not yet backed by the model.
pub fn has_member(_class: &str, name: &str) -> bool {
    matches!(name, "Name" | "Parent")
}

/// Whether `game:GetService(name)` gives a service. Not yet backed by the model.
pub fn is_service(name: &str) -> bool {
    name.ends_with("Service") || name.ends_with("Storage")
}

/// The API as a Luau definitions file. Not yet backed by the model.
pub fn definitions() -> &'static str {
    ""
}

/// The API as selene's standard library. Not yet backed by the model.
pub fn lint_library() -> StandardLibrary {
    StandardLibrary::roblox_base()
}
