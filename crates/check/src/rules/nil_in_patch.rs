//! A patch sets a key to `nil`, which leaves the key as it was.
//!
//! A table never holds `nil`, so `patch` is not told of the key at all, and what was meant to go stays
//! on the screen.
//!
//! ```lua
//! hand:patch({ card = nil }) -- wrong
//! hand:patch({ card = UIValue.None })
//! ```
//!
//! The rule sees a key that is set to `nil` outright. For a value that may be nil, write
//! `card or UIValue.None`. It applies to games that use `UIValue` or `Screen`.

use conductor_diagnostic::Diagnostic;
use conductor_model::Script;

use super::{Context, react_ui};

pub const NAME: &str = "nil-in-patch";

pub fn check(cx: &Context) -> Vec<Diagnostic> {
    if !react_ui::is_adopted(cx) {
        return Vec::new();
    }
    cx.program.own_scripts().flat_map(report).collect()
}

fn report(script: &Script) -> impl Iterator<Item = Diagnostic> {
    script.model.nil_patches.iter().map(|span| {
        let message = "a table cannot hold `nil`, so this patch leaves the key as it was";
        Diagnostic::error(NAME, script.file.locate(span.clone()), message)
            .help("write `UIValue.None` to remove the key")
    })
}
