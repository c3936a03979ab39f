//! An admin command does not say which role may run it.
//!
//! There is no default, so that no command is open to everyone by accident. The server refuses to
//! define it.
//!
//! ```lua
//! return Command.define({
//!     name = "heal",
//!     role = "Moderator", -- wrong without this
//!     summary = "Heals players.",
//!     arguments = Argument.list(Argument.players("players")),
//!     run = heal,
//! })
//! ```
//!
//! A role that the game does not have is found by the `boot` step.

use conductor_diagnostic::Diagnostic;
use conductor_model::{RequireId, Script};

use super::Context;

pub const NAME: &str = "command-without-role";

const LIBRARY: &str = "ServerScriptService.Conductor.Admin.Command";

pub fn check(cx: &Context) -> Vec<Diagnostic> {
    let tree = &cx.game.tree;
    let is_ours = |script: &Script, library: RequireId| {
        let module = cx.program.provider(script.require(library).1);
        module.is_some_and(|it| tree.full_name(it).ends_with(LIBRARY))
    };
    let mut found = Vec::new();
    for script in cx.program.shipped_scripts() {
        for (library, span) in &script.model.roleless_commands {
            if is_ours(script, *library) {
                let location = script.file.locate(span.clone());
                let finding = Diagnostic::error(NAME, location, "this command has no role");
                found.push(
                    finding.help("add the lowest that may run it, such as `role = \"Owner\"`"),
                );
            }
        }
    }
    found
}
