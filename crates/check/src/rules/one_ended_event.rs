//! An event is fired and never heard, or heard and never fired.
//!
//! Roblox queues what nobody hears, and later drops it. A listener that nothing fires at is a
//! feature that looks finished. This is a warning, at the end that exists.
//!
//! ```lua
//! Remotes.Streak:FireClient(player, 3) -- wrong, unless a client has this:
//! Remotes.Streak.OnClientEvent:Connect(showStreak)
//! ```
//!
//! It covers remotes that the project builds or a script makes, the signals of Knit services, and the
//! events and functions of [network schemas](network.md). Each is followed through locals, tables,
//! arguments, results and modules. The rule is silent about one that reaches code which cannot be
//! followed, or that a loop or a computed key may pick. Scripts that only the place holds are not seen.

use conductor_diagnostic::{Diagnostic, Location, Severity};
use conductor_model::{Act, End, Event, EventKind, Sides};

use super::Context;

pub const NAME: &str = "one-ended-event";

/// How many more places of the same end a finding lists.
const MOST_RELATED: usize = 4;

pub fn check(cx: &Context) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for event in cx.events.all.iter().filter(|it| it.is_followed) {
        for from in [Sides::SERVER, Sides::CLIENT] {
            let ends: Vec<&End> = event.ends.iter().filter(|it| it.from == from).collect();
            let is_own = |end: &&End| {
                cx.program
                    .script(end.script)
                    .is_some_and(|it| !it.file.in_package)
            };
            let certain: Vec<&End> = ends
                .iter()
                .copied()
                .filter(|it| it.is_certain)
                .filter(is_own)
                .collect();
            if let Some((first, others)) = certain.split_first()
                && ends.iter().all(|it| it.act == first.act)
                && !is_in_unread_code(cx, event)
            {
                found.push(report(cx, event, first, others));
            }
        }
    }
    found
}

/// A package can only be expected to know the remotes that the game's project does not build, and a
/// script in a model file, whose text is not kept, only remotes.
fn is_in_unread_code(cx: &Context, event: &Event) -> bool {
    let name = event.name.rsplit('.').next().unwrap_or_default();
    let mut scripts = cx
        .game
        .tree
        .nodes()
        .filter(|(id, node)| node.is_script() && cx.program.script(*id).is_none());
    scripts.any(|(id, node)| {
        let in_package = node
            .luau_file()
            .is_some_and(|it| cx.game.file(it).in_package);
        (!in_package || event.declared.is_none())
            && cx
                .game
                .source(id)
                .map_or(event.kind == EventKind::Remote, |it| it.contains(name))
    })
}

fn report(cx: &Context, event: &Event, end: &End, others: &[&End]) -> Diagnostic {
    let (sender, hearer) = match end.from {
        Sides::SERVER => ("the server", "a client"),
        _ => ("a client", "the server"),
    };
    let (fires, hears) = match event.kind {
        EventKind::SchemaFunction => ("calls", "answers"),
        _ => ("fires", "listens to"),
    };
    let (here, does, there, lacks) = match end.act {
        Act::Fires => (sender, fires, hearer, hears),
        Act::Listens => (hearer, hears, sender, fires),
    };
    let message = format!(
        "{here} {does} `{}`, but nothing on {there} {lacks} it",
        event.name
    );
    let mut finding = Diagnostic::error(NAME, locate(cx, end), message)
        .severity(Severity::Warning)
        .help(format!(
            "write the other end, on {there}, or remove this one"
        ))
        .subject(&event.name);
    for other in others.iter().take(MOST_RELATED) {
        finding = finding.related(locate(cx, other), format!("this {does} it too"));
    }
    match &event.declared {
        Some(declared) => finding.related(declared.clone(), "it is declared here"),
        None => finding,
    }
}

fn locate(cx: &Context, end: &End) -> Location {
    let text = cx.game.source(end.script).unwrap_or_default();
    let length = text[end.at..].find(|it: char| !it.is_alphanumeric() && it != '_');
    cx.locate(end.script, end.at..end.at + length.unwrap_or_default())
}
