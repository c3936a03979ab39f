//! The wire layout.

pub fn check(_: &crate::model::Schema) -> Vec<conductor_diagnostic::Diagnostic> {
    Vec::new()
}
