//! More than one script sets `MarketplaceService.ProcessReceipt`.
//!
//! The callback holds one function, so the script that runs last wins and the other never sees a
//! purchase. Players pay, and get nothing.
//!
//! ```lua
//! MarketplaceService.ProcessReceipt = grantProduct -- in Store
//! MarketplaceService.ProcessReceipt = countRevenue -- wrong: in Metrics
//! ```
//!
//! A package counts if the game requires it. Specs, disabled scripts, modules that nothing loads, and
//! the branches of one `if` do not, nor does what follows a branch that returns.

use conductor_diagnostic::Diagnostic;

use super::Context;

pub const NAME: &str = "receipt-set-twice";

pub fn check(cx: &Context) -> Vec<Diagnostic> {
    let mut writers: Vec<_> = cx.events.receipt_writers.iter().collect();
    writers.dedup_by(|later, earlier| later.script == earlier.script && later.excludes(earlier));
    let mut places: Vec<_> = writers
        .iter()
        .map(|it| cx.locate(it.script, it.span.clone()))
        .collect();
    places.sort_by_cached_key(|it| {
        (
            cx.game.is_package(&it.file),
            it.file.clone(),
            it.line_and_column(),
        )
    });
    places.dedup();
    let [first, others @ ..] = &places[..] else {
        return Vec::new();
    };
    if others.is_empty() {
        return Vec::new();
    }
    // No finding in a package would be shown.
    let location = match cx.game.is_package(&first.file) {
        true => conductor_diagnostic::Location::file(&cx.game.project_file),
        false => first.clone(),
    };
    let message = format!(
        "`ProcessReceipt` is set in {} places, and only the last to run takes effect",
        places.len()
    );
    let finding = Diagnostic::error(NAME, location.clone(), message)
        .help("keep one handler, and have it call the others' code");
    let related = places.iter().filter(|it| **it != location);
    vec![related.fold(finding, |finding, other| {
        finding.related(other.clone(), "it is set here too")
    })]
}
