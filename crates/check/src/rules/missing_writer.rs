//! A field of the profile names no writer, or one that does not exist.
//!
//! With one writer, one file holds every way in which a saved value can change.
//!
//! ```lua
//! Currency = {
//!     --- Written only by CoinService.
//!     Coins = 0,
//! },
//! ```
//!
//! A comment on a group names the writer of each field in it that has none of its own. A setting says
//! `Written only by the player`, which is never handed down.

use std::collections::BTreeSet;

use conductor_diagnostic::{Diagnostic, nearest};
use conductor_model::{ProfileField, Sides, Writer, is_tooling};

use super::Context;

pub const NAME: &str = "missing-writer";

const EXAMPLE: &str = "put a line such as `--- Written only by CoinService.` above it";

/// The names of the game's scripts that can run on the server.
pub fn possible_writers<'a>(cx: &'a Context) -> BTreeSet<&'a str> {
    let scripts = cx.game.scripts().filter(|(node, _, file)| {
        !file.in_package
            && !is_tooling(&cx.game.tree, *node)
            && cx.program.sides(*node).includes(Sides::SERVER)
    });
    scripts.map(|(node, ..)| cx.name(node)).collect()
}

pub fn check(cx: &Context) -> Vec<Diagnostic> {
    let Some(profile) = cx.profile else {
        return Vec::new();
    };
    let writers = possible_writers(cx);
    let report = |field: &ProfileField| {
        let (problem, help) = match &field.writer {
            Writer::Unnamed => ("names no writer".to_owned(), EXAMPLE.to_owned()),
            Writer::Several => (
                "names more than one writer".to_owned(),
                "keep one, and have the others call it".to_owned(),
            ),
            Writer::Module(name) if !writers.contains(name.as_str()) => (
                format!("is written only by `{name}`, and the server has no such module"),
                match nearest(name, writers.iter().copied()) {
                    Some(near) => format!("did you mean `{near}`?"),
                    None => "name the module that writes it, or remove the field".to_owned(),
                },
            ),
            _ => return None,
        };
        let message = format!("`{}` {problem}", field.name());
        Some(Diagnostic::error(NAME, profile.locate(field), message).help(help))
    };
    profile.fields.iter().filter_map(report).collect()
}
