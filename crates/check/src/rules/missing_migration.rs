//! A field of the profile was removed, renamed or retyped, and there is no new migration.
//!
//! Players' saves still have the old field. Renamed with no migration, it would start again from its
//! default for everyone. Add the next number to `Migrations.luau`, and run `conductor check --fix`:
//!
//! ```lua
//! [1] = function(data)
//!     data.Currency.Gold, data.Currency.Coins = data.Currency.Coins, nil
//! end,
//! ```
//!
//! The template is judged against `ProfileHistory.json`, which `--fix` only adds to. A new field, a
//! wider type and a new optional key need no migration.
//!
//! Before any player has a save, you may instead replace that file's text with `{ "versions": [] }`.

use conductor_diagnostic::Diagnostic;

use super::Context;
use crate::profile::{Break, History, Profile};

pub const NAME: &str = "missing-migration";

pub fn check(cx: &Context) -> Vec<Diagnostic> {
    let Some((profile, derived)) = cx.profile.and_then(|it| Some((it, it.derived.as_ref()?)))
    else {
        return Vec::new();
    };
    let history = &derived.history;
    history
        .breaks
        .iter()
        .map(|it| report(profile, history, it))
        .collect()
}

fn report(profile: &Profile, history: &History, broken: &Break) -> Diagnostic {
    let (location, change) = match broken {
        Break::Unrecorded(why) => {
            let message = format!("the record of the profile's versions {why}");
            return Diagnostic::error(NAME, history.location(), message).help(
                "restore it from version control, or, if no player has a save yet, \
                 make its text `{ \"versions\": [] }`",
            );
        }
        Break::MigrationRemoved { recorded } => {
            let message = format!(
                "profiles of version {recorded} exist, and the migrations end at {}",
                history.version
            );
            return Diagnostic::error(NAME, history.location(), message)
                .help("put the migration back; to undo what it did, add another");
        }
        Break::Retyped { field, old } => {
            let field = &profile.fields[*field];
            let change = format!(
                "`{}` was `{old}`, and is now `{}`",
                field.name(),
                field.shape
            );
            (profile.locate(field), change)
        }
        Break::Removed(names) => match (&names[..], &history.added[..]) {
            ([name], [added]) => {
                let field = &profile.fields[*added];
                let change = format!("`{name}` was removed, or renamed to `{}`", field.name());
                (profile.locate(field), change)
            }
            _ => {
                let verb = if names.len() == 1 { "was" } else { "were" };
                let change = format!("`{}` {verb} removed or renamed", names.join("`, `"));
                (profile.file.locate(0..0), change)
            }
        },
    };
    Diagnostic::error(NAME, location, format!("{change}, with no new migration")).help(format!(
        "add `[{}] = function(data) ... end` to Migrations.luau, and run `conductor check --fix`",
        history.version + 1
    ))
}
