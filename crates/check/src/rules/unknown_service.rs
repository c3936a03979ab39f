//! Code asks Knit for a service or a controller that does not exist.
//!
//! On the server that raises an error when the line runs. On a client it can wait for ever.
//!
//! ```lua
//! local Shop = Knit.GetService("ShopServce") -- wrong
//! local Shop = Knit.GetService("ShopService")
//! ```
//!
//! The rule is silent inside `pcall`, when some module registers under a name that is worked out at
//! run time, and when a package or a file that could not be read has the name in it.

use conductor_diagnostic::{Diagnostic, nearest};
use conductor_model::{Lookup, Role, Script, Sides};

use super::Context;

pub const NAME: &str = "unknown-service";

pub fn check(cx: &Context) -> Vec<Diagnostic> {
    let registrations = || {
        cx.program
            .scripts
            .iter()
            .flat_map(|it| &it.model.registrations)
    };
    // With no registration in sight, they are all in the place.
    let is_known_whole = |role| {
        let mut all = registrations().filter(|it| it.role == role).peekable();
        all.peek().is_some() && all.all(|it| it.name.is_some())
    };
    let roles: Vec<Role> = [Role::Service, Role::Controller]
        .into_iter()
        .filter(|role| is_known_whole(*role))
        .collect();
    let mut found = Vec::new();
    for script in cx.program.own_scripts() {
        for lookup in script
            .model
            .lookups
            .iter()
            .filter(|it| roles.contains(&it.role))
        {
            let runs = !lookup.site.protected && lookup.site.sides != Sides::NEITHER;
            if runs
                && cx.program.registered(lookup.role, &lookup.name).is_none()
                && !is_in_unread_code(cx, &lookup.name)
            {
                found.push(report(cx, script, lookup));
            }
        }
    }
    found
}

fn is_in_unread_code(cx: &Context, name: &str) -> bool {
    let mut unread = cx
        .game
        .scripts()
        .filter(|(node, ..)| cx.program.script(*node).is_none());
    unread.any(|(.., file)| file.text_or_empty().contains(name))
}

fn report(cx: &Context, script: &Script, lookup: &Lookup) -> Diagnostic {
    let peers = cx.roster.boarded.iter().filter(|it| it.role == lookup.role);
    let help = match nearest(&lookup.name, peers.map(|it| it.name)) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("restore the {}, or remove what uses it", lookup.role.name()),
    };
    let message = format!(
        "no {} is registered with Knit as `{}`",
        lookup.role.name(),
        lookup.name
    );
    Diagnostic::error(NAME, script.file.locate(lookup.span.clone()), message).help(help)
}
