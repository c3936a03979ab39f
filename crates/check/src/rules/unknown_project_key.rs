//! A project, meta or JSON model file has a key that Rojo does not know.
//!
//! In most positions Rojo passes over such a key in silence, so the setting that it was meant to
//! make is not made. A misspelt `ignoreUnknownInstances` is the costly one: the next sync deletes
//! what builders placed there.
//!
//! ```jsonc
//! { "ignoreUnknownInstance": true }    // wrong
//! { "ignoreUnknownInstances": true }
//! ```
//!
//! `$schema` is allowed wherever Rojo allows it.

use conductor_diagnostic::{Diagnostic, nearest};
use conductor_project::UnknownKey;

use super::Context;

pub const NAME: &str = "unknown-project-key";

pub fn check(cx: &Context) -> Vec<Diagnostic> {
    cx.game.layout.unknown_keys.iter().map(report).collect()
}

fn report(unknown: &UnknownKey) -> Diagnostic {
    let key = &unknown.key;
    let near = nearest(key, unknown.known.iter().copied());
    let effect = match near {
        _ if unknown.refused => ", and refuses the whole file",
        Some(near) if near.ends_with("ignoreUnknownInstances") => {
            " and ignores it: as written, a sync deletes what builders placed here"
        }
        _ => " and ignores it",
    };
    let help = match near {
        Some(near) => format!("did you mean `{near}`?"),
        None if key == "className" => "only an init.meta.json can set a class".to_owned(),
        None => format!("remove it; the keys here are {}", unknown.known.join(", ")),
    };
    let message = format!("Rojo does not know the key `{key}`{effect}");
    Diagnostic::error(NAME, unknown.location.clone(), message)
        .help(help)
        .subject(key)
}
