//! Names for places in a file that survive moving and reformatting its lines.

use std::ops::Range;

use full_moon::{
    LuaVersion,
    tokenizer::{Lexer, LexerResult, Symbol, Token, TokenType},
};

use crate::FileModel;

impl FileModel {
    /// The statement, block header or table field that holds `offset`, up to where the next starts.
    pub fn segment(&self, text: &str, offset: usize) -> Range<usize> {
        let next = self.boundaries.partition_point(|at| *at as usize <= offset);
        let start = next
            .checked_sub(1)
            .map_or(0, |at| self.boundaries[at] as usize);
        start
            ..self
                .boundaries
                .get(next)
                .map_or(text.len(), |at| *at as usize)
    }

    /// The words of the segment in which `span` starts, with a mark where it does. Nothing that a
    /// formatter may change is in it.
    pub fn anchor(&self, text: &str, span: &Range<usize>) -> String {
        let segment = self.segment(text, span.start);
        let mut mark = Some(span.start - segment.start);
        let mut anchor = String::new();
        for token in tokens(&text[segment]) {
            let word = match token.token_type() {
                TokenType::Symbol { symbol } if is_layout(*symbol) => continue,
                kind if kind.is_trivia() || *kind == TokenType::Eof => continue,
                TokenType::StringLiteral { literal, .. } => literal.replace(['\\', '\r'], ""),
                TokenType::Number { text } => text.trim_start_matches('0').to_ascii_lowercase(),
                _ => token.to_string(),
            };
            if mark
                .take_if(|at| token.end_position().bytes() > *at)
                .is_some()
            {
                anchor.push('^');
            }
            anchor += &word;
            anchor.push(' ');
        }
        anchor
    }
}

fn is_layout(symbol: Symbol) -> bool {
    use Symbol::{Comma, Else, End, LeftParen, RightBrace, RightParen, Semicolon};
    matches!(
        symbol,
        Comma | Semicolon | LeftParen | RightParen | RightBrace | End | Else
    )
}

/// Every token of `text`, comments included, as far as it can be read.
pub(crate) fn tokens(text: &str) -> impl Iterator<Item = Token> {
    let mut lexer = Lexer::new_lazy(text, LuaVersion::luau());
    std::iter::from_fn(move || match lexer.process_next()? {
        LexerResult::Ok(token) | LexerResult::Recovered(token, _) => Some(token),
        LexerResult::Fatal(_) => None,
    })
}
