//! Nothing fires or hears any of the events and functions in a schema file.
//!
//! It is what a deleted feature leaves behind, or the start of one that was never written. Each client
//! still loads its code. This is a warning, in Conductor games only.
//!
//! ```text
//! import "Coins" -- wrong, once no script uses Network.Coins
//! ```
//!
//! The rule is silent when a network module reaches code that cannot be followed.

use std::collections::BTreeMap;

use conductor_diagnostic::{Diagnostic, Location, Severity};
use conductor_model::EventKind;

use super::Context;

pub const NAME: &str = "unused-schema";

pub fn check(cx: &Context) -> Vec<Diagnostic> {
    // A script that could not be read may hold any use.
    let has_gap = cx.program.unread_files().next().is_some();
    if !cx.game.uses_runtime() || has_gap {
        return Vec::new();
    }
    // Each file's first declaration, and whether any in it may be used.
    let mut files: BTreeMap<&str, (&Location, bool)> = BTreeMap::new();
    for event in &cx.events.all {
        if let (EventKind::SchemaEvent | EventKind::SchemaFunction, Some(at)) =
            (event.kind, &event.declared)
        {
            files.entry(&at.file).or_insert((at, false)).1 |=
                !event.is_followed || !event.ends.is_empty();
        }
    }
    let unused = files.into_values().filter(|(_, is_used)| !is_used);
    let report = |(at, _): (&Location, bool)| {
        Diagnostic::error(
            NAME,
            at.clone(),
            "no script uses anything that this file declares",
        )
        .severity(Severity::Warning)
        .help("write the code that uses it, or delete the file and its import")
    };
    unused.map(report).collect()
}
