//! Whether a text is Luau at all.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::lines::Lines;
use crate::{LUAU_VERSION, shim};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SyntaxError {
    pub span: Range<usize>,
    pub message: String,
    pub cause: SyntaxCause,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum SyntaxCause {
    Mistake,
    /// Nested or chained more than 1,000 levels deep.
    TooDeep,
    /// Valid in a later Luau than [`LUAU_VERSION`].
    TooNew,
}

/// The first error that Luau's parser finds. Without one, the syntax tree is at most 1,000 levels
/// deep. The parser itself needs up to 1.5 MB of stack.
pub fn syntax_error(text: &str) -> Option<SyntaxError> {
    let report = shim::syntax_error(text)?;
    let span = Lines::new(text).span(report.location);
    let (cause, message) = if report.kind == "TooDeep" {
        (SyntaxCause::TooDeep, report.message)
    } else if let Some(keyword) = exported_value(&text[span.start..]) {
        let message = format!("`export {keyword}` is newer than Luau {LUAU_VERSION}");
        (SyntaxCause::TooNew, message)
    } else {
        (SyntaxCause::Mistake, report.message)
    };
    Some(SyntaxError {
        span,
        message,
        cause,
    })
}

/// The keyword after `export`, when `code` starts by exporting a value.
fn exported_value(code: &str) -> Option<&str> {
    let mut words = code.split_whitespace();
    let (first, second) = (words.next()?, words.next()?);
    (first == "export" && matches!(second, "function" | "local" | "const")).then_some(second)
}
