//! The Luau modules.

pub fn module(_: &crate::model::Schema, _: crate::api::Target, header: &str) -> String {
    format!("{header}error(\"the network modules are not emitted yet\")\n")
}
