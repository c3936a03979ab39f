//! A `ProcessReceipt` handler can return something other than a purchase decision.
//!
//! Roblox then takes the purchase as not granted, and hands the receipt over again when the player
//! next joins or buys. Whatever the handler gave is given again.
//!
//! ```lua
//! MarketplaceService.ProcessReceipt = function(receipt)
//!     grant(receipt)
//!     return true -- wrong: return Enum.ProductPurchaseDecision.PurchaseGranted
//! end
//! ```
//!
//! The rule reports a path that reaches the handler's end, a bare `return`, and a value that is plainly
//! something else, also in the functions whose result it returns. It is silent about a variable.

use conductor_diagnostic::Diagnostic;
use conductor_model::ReceiptWriter;

use super::Context;

pub const NAME: &str = "receipt-no-decision";

pub fn check(cx: &Context) -> Vec<Diagnostic> {
    cx.events
        .receipt_writers
        .iter()
        .filter_map(|it| report(cx, it))
        .collect()
}

fn report(cx: &Context, writer: &ReceiptWriter) -> Option<Diagnostic> {
    let (script, span) = writer.undecided.clone()?;
    let note = match cx.game.source(script)?.get(span.clone())? {
        "end" => "it can reach this `end` without returning",
        _ => "this does not always return one",
    };
    let message = "this receipt handler can finish without a purchase decision";
    let finding = Diagnostic::error(NAME, cx.locate(writer.script, writer.span.clone()), message);
    let help = "on every path, return `Enum.ProductPurchaseDecision.PurchaseGranted` or `.NotProcessedYet`";
    Some(finding.related(cx.locate(script, span), note).help(help))
}
