//! A module that boards does not say what it owns.
//!
//! One `---` line among the comments at the top of the file says so. The index and `conductor where`
//! show it, so that the next person adds to this module and does not write its twin.
//!
//! ```lua
//! --!strict
//! --- Sends toasts to players.
//! ```
//!
//! The rule is on in Conductor games. Any other turns it on with `missing-purpose = "error"` under
//! `[rules]` in `conductor.toml`.

use conductor_diagnostic::Diagnostic;
use conductor_model::Boarded;

use super::Context;

pub const NAME: &str = "missing-purpose";

pub fn check(cx: &Context) -> Vec<Diagnostic> {
    if !cx.game.uses_runtime() && cx.game.config.level(NAME).is_none() {
        return Vec::new();
    }
    let report = |module: &Boarded| {
        let message = format!("`{}` does not say what it owns", module.name);
        Diagnostic::error(NAME, module.script.file.locate(0..0), message)
            .help("add a line such as `--- Sends toasts to players.` above its code")
    };
    let silent = cx
        .roster
        .boarded
        .iter()
        .filter(|it| it.script.model.purpose.is_none());
    silent.map(report).collect()
}
