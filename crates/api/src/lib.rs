//! The pinned Roblox API as one model.
//!
//! `data/roblox.json` is the model. The build script turns it into the forms that are needed at
//! run time, so that no check pays for parsing it.

mod lint;
mod model;
mod names;

use std::sync::LazyLock;

pub use lint::lint_library;
pub use model::{
    Api, Class, ClassTag, Datatype, Enum, Member, MemberKind, MemberTag, Members, Parameter,
    Signature,
};
pub use names::{class_names, has_member, is_class, is_service};

/// The day on which the pinned API was published, as `YYYY-MM-DD`.
pub const DATE: &str = env!("CONDUCTOR_API_DATE");

/// The Roblox release that the pinned API describes.
pub const ROBLOX_VERSION: &str = env!("CONDUCTOR_API_ROBLOX_VERSION");

/// The whole model. The first call decodes it, which takes a few milliseconds.
pub fn api() -> &'static Api {
    static API: LazyLock<Api> = LazyLock::new(|| {
        postcard::from_bytes(include_bytes!(concat!(env!("OUT_DIR"), "/model.postcard")))
            .expect("the build script encoded the model with these same types")
    });
    &API
}

/// The API as one Luau definitions file, in the conventions of luau-lsp's own.
pub fn definitions() -> &'static str {
    include_str!(concat!(env!("OUT_DIR"), "/roblox.d.luau"))
}
