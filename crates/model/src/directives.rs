//! The comments that Conductor reads: `-- conductor: TEXT`, and a file's purpose.

use std::ops::Range;

use full_moon::tokenizer::TokenType;
use serde::{Deserialize, Serialize};

use crate::anchor::tokens;

const PREFIX: &str = "conductor:";

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Directive {
    /// What follows the prefix.
    pub text: String,
    pub span: Range<usize>,
    /// An offset in the code that it is about: the code before it on its line, or else the next.
    pub target: Option<usize>,
}

pub fn find(text: &str) -> Vec<Directive> {
    let mut found: Vec<Directive> = Vec::new();
    if !text.contains(PREFIX) {
        return found;
    }
    let mut last_code = None;
    for token in tokens(text) {
        let (start, end) = (token.start_position(), token.end_position());
        match token.token_type() {
            TokenType::SingleLineComment { comment } => {
                if let Some(rest) = comment.trim_start().strip_prefix(PREFIX) {
                    let on_this_line = last_code.filter(|(line, _)| *line == start.line());
                    found.push(Directive {
                        text: rest.trim().to_owned(),
                        span: start.bytes()..end.bytes(),
                        target: on_this_line.map(|(_, offset)| offset),
                    });
                }
            }
            kind if kind.is_trivia() || *kind == TokenType::Eof => {}
            _ => {
                last_code = Some((end.line(), start.bytes()));
                let waiting = found.iter_mut().rev().take_while(|it| it.target.is_none());
                waiting.for_each(|directive| directive.target = Some(start.bytes()));
            }
        }
    }
    found
}

/// The first `---` line with words in it, among the comments that the file starts with.
pub fn purpose(text: &str) -> Option<String> {
    let mut header = tokens(text).take_while(|token| token.token_type().is_trivia());
    header.find_map(|token| {
        let TokenType::SingleLineComment { comment } = token.token_type() else {
            return None;
        };
        let line = comment.strip_prefix('-')?.trim();
        let is_prose = !line.starts_with(['-', '@']) && line.contains(char::is_alphabetic);
        is_prose.then(|| line.to_owned())
    })
}
