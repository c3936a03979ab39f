//! Two modules that board on the same side have the same name.
//!
//! Reports, logs and `conductor where` go by name, so nobody can tell which is meant, and it is
//! usually a copy that was left behind and now runs twice. Knit refuses the second outright.
//!
//! ```text
//! src/server/Shop/ShopService.luau
//! src/server/Old/ShopService.luau    wrong
//! ```

use std::collections::BTreeMap;

use conductor_diagnostic::Diagnostic;
use conductor_model::{Boarded, Sides};

use super::Context;

pub const NAME: &str = "duplicate-module-name";

pub fn check(cx: &Context) -> Vec<Diagnostic> {
    let mut by_name: BTreeMap<&str, Vec<&Boarded>> = BTreeMap::new();
    let is_listed =
        |module: &&Boarded| !cx.game.config.loader.ignore.cover(&module.script.file.path);
    for module in cx.roster.boarded.iter().filter(is_listed) {
        by_name.entry(module.name).or_default().push(module);
    }
    let parent = |module: &Boarded| cx.game.tree[module.script.node].parent;
    let mut found = Vec::new();
    for namesakes in by_name.values() {
        for (index, module) in namesakes.iter().enumerate() {
            let clashes = |other: &&&Boarded| {
                // Two files of one name in one folder are `duplicate-sibling`'s.
                let are_siblings = parent(other) == parent(module)
                    && cx.name(other.script.node) == cx.name(module.script.node);
                other.sides & module.sides != Sides::NEITHER && !are_siblings
            };
            found.extend(
                namesakes[..index]
                    .iter()
                    .find(clashes)
                    .map(|first| report(first, module)),
            );
        }
    }
    found
}

fn report(first: &Boarded, second: &Boarded) -> Diagnostic {
    let locate = |module: &Boarded| module.script.file.locate(module.span.clone());
    let side = (first.sides & second.sides).name();
    let message = format!("two {side} modules that board are called `{}`", second.name);
    Diagnostic::error(NAME, locate(second), message)
        .related(locate(first), "the other is here")
        .help("rename or remove one of them")
}
