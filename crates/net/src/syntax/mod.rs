//! From a schema's text to its tree. A mistake is reported and stepped over, so that one run finds
//! them all.

pub mod ast;
mod cursor;
mod declarations;
mod lexer;
mod types;

use crate::source::{Findings, Source};

/// The subjects of the findings made here.
pub const LEXICAL: &str = "lexical";
pub const SYNTAX: &str = "syntax";

pub fn parse(source: &Source, findings: &mut Findings) -> ast::File {
    let tokens = lexer::tokens(source, findings);
    cursor::Cursor::new(source, tokens, findings).file()
}
