//! A module writes a field of the profile that names another as its writer.
//!
//! Ask the writer instead, so that its checks cannot be bypassed.
//!
//! ```lua
//! -- In ShopService:
//! DataService.Profile.Currency.Coins.set(player, coins - price) -- wrong
//! CoinService.spend(player, price)                              -- right
//! ```
//!
//! A field is followed through local variables, but not into a table or another function. Specs may
//! write any field.

use std::collections::{HashMap, HashSet};

use conductor_diagnostic::Diagnostic;
use conductor_model::{Script, Writer};
use conductor_project::Target;

use super::{Context, missing_writer::possible_writers};

pub const NAME: &str = "wrong-writer";

const WRITES: [&str; 5] = ["set", "update", "setEntry", "insert", "remove"];

pub fn check(cx: &Context) -> Vec<Diagnostic> {
    let Some(profile) = cx.profile else {
        return Vec::new();
    };
    // DataService, by whatever name: it hands the template to the runtime, and offers the fields.
    let template = Target::Present(profile.node);
    let has_template = |it: &&Script| it.requires().any(|(_, target)| *target == template);
    let owners: HashSet<_> = cx
        .program
        .own_scripts()
        .filter(has_template)
        .map(|it| it.node)
        .collect();
    let by_path: HashMap<_, _> = profile.fields.iter().map(|it| (&it.path[..], it)).collect();
    let writers = possible_writers(cx);

    let mut found = Vec::new();
    for script in cx.program.shipped_scripts() {
        for chain in &script.model.member_paths {
            let [_, path @ .., method] = &chain.names[..] else {
                continue;
            };
            let Some(field) = by_path
                .get(path)
                .filter(|_| WRITES.contains(&method.as_str()))
            else {
                continue;
            };
            let module = cx.program.provider(script.require(chain.module).1);
            let (writer, help) = match &field.writer {
                _ if !module.is_some_and(|it| owners.contains(&it)) => continue,
                Writer::Player => (
                    "the player".to_owned(),
                    "change it from the client".to_owned(),
                ),
                Writer::Module(name)
                    if name != cx.name(script.node) && writers.contains(&**name) =>
                {
                    (
                        format!("`{name}`"),
                        format!(
                            "add a function to {name} and call that, or name this module as the field's writer"
                        ),
                    )
                }
                _ => continue,
            };
            let message = format!(
                "`{}` writes `{}`, which is written only by {writer}",
                cx.name(script.node),
                field.name()
            );
            found.push(
                Diagnostic::error(NAME, script.file.locate(chain.span.clone()), message)
                    .related(profile.locate(field), "the field is declared here")
                    .help(help),
            );
        }
    }
    found
}
