//! A product or a pass has an id for an environment that `conductor.toml` does not have.
//!
//! No deploy ever picks that id. The place that it was meant for uses `default`, so its players are
//! offered another experience's product, and receipts for the real one are never granted.
//!
//! ```lua
//! -- With [environments.live] in conductor.toml:
//! ids = { default = 1234, production = 5678 }, -- wrong
//! ids = { default = 1234, live = 5678 },
//! ```
//!
//! This is a warning, in Conductor games that have an environment. It reads each table that is written
//! out as `ids`, and has `default` or an environment among its keys.

use conductor_diagnostic::{Diagnostic, Severity};

use super::Context;

pub const NAME: &str = "unknown-environment";

pub fn check(cx: &Context) -> Vec<Diagnostic> {
    let environments = &cx.game.config.environments;
    if !cx.game.uses_runtime() || environments.is_empty() {
        return Vec::new();
    }
    let is_known = |key: &str| key == "default" || environments.contains_key(key);
    let names: Vec<&str> = environments.keys().map(String::as_str).collect();
    let help = format!("it has {}; use one, or add this one", names.join(", "));
    let mut found = Vec::new();
    for script in cx.program.shipped_scripts() {
        let tables = script.model.id_tables.iter();
        let ours = tables.filter(|keys| keys.iter().any(|it| is_known(&it.0)));
        for (key, span) in ours.flatten().filter(|it| !is_known(&it.0)) {
            let message =
                format!("conductor.toml has no environment `{key}`, so this id is never used");
            let finding = Diagnostic::error(NAME, script.file.locate(span.clone()), message);
            found.push(finding.severity(Severity::Warning).help(&help));
        }
    }
    found
}
