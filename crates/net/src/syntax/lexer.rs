//! Splits a schema into tokens.

use super::LEXICAL;
use crate::{
    limits,
    source::{Findings, Source, Span},
};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    /// A keyword, a name or a dotted path.
    Word,
    /// With its quotes.
    Text,
    Number(f64),
    Symbol(char),
    Dots,
    /// Reported already.
    Bad,
    End,
}

#[derive(Debug, Clone)]
pub struct Token {
    pub kind: Kind,
    pub span: Span,
}

/// A message and its help.
type Fault = (String, &'static str);

/// The last token is always the end.
pub fn tokens(source: &Source, findings: &mut Findings) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut rest = source.text.as_str();
    loop {
        rest = rest.trim_start_matches(|it: char| it.is_ascii_whitespace() || it == '\x0b');
        let start = source.text.len() - rest.len();
        let Some(first) = rest.chars().next() else {
            // What is missing belongs after the last token, not after the last blank line.
            let end = tokens.last().map_or(0, |token| token.span.end);
            tokens.push(Token {
                kind: Kind::End,
                span: end..end,
            });
            return tokens;
        };
        if let Some(comment) = rest.strip_prefix("--") {
            rest = after_comment(comment).unwrap_or_else(|| {
                let message = "this comment is never closed, so it hides the rest of the file";
                findings
                    .warning(|| source.warning(&(start..start + 4), message, "close it with `]]`"));
                ""
            });
            continue;
        }
        let (length, mut kind, mut fault) = next(rest, first);
        if length > limits::TOKEN_BYTES && fault.is_none() {
            kind = Some(Kind::Bad);
            let message = format!("this is over {} bytes long", limits::TOKEN_BYTES);
            fault = Some((message, "shorten it, or look for a missing quote"));
        }
        let span = start..start + length;
        if let Some((message, help)) = fault {
            findings.error(|| source.error(&span, message, help).subject(LEXICAL));
        }
        tokens.extend(kind.map(|kind| Token { kind, span }));
        rest = &rest[length..];
    }
}

/// What follows the comment whose dashes came just before `text`.
fn after_comment(text: &str) -> Option<&str> {
    let level = text.strip_prefix('[').and_then(|inner| {
        let level = run(inner, |it| it == '=');
        inner[level..].starts_with('[').then(|| &inner[..level])
    });
    match level {
        Some(level) => Some(text.split_once(&format!("]{level}]"))?.1),
        None => Some(&text[line_length(text)..]),
    }
}

/// A token's length, what to read it as, and what is wrong with it.
fn next(text: &str, first: char) -> (usize, Option<Kind>, Option<Fault>) {
    let fault = |message: &str, help| Some((message.to_owned(), help));
    let digits = text.strip_prefix('-').unwrap_or(text);
    let digits = digits.strip_prefix('.').unwrap_or(digits);
    match first {
        '{' | '}' | '(' | ')' | '[' | ']' | '<' | '>' | ',' | ':' | '=' | '?' => {
            (1, Some(Kind::Symbol(first)), None)
        }
        '.' if text.starts_with("..") => (2, Some(Kind::Dots), None),
        '"' | '\'' => match string_length(text, first) {
            Some(length) => (length, Some(Kind::Text), None),
            None => {
                let fault = fault(
                    "this string is never closed, or is far too long",
                    "add the closing quote",
                );
                (line_length(text), Some(Kind::Bad), fault)
            }
        },
        _ if digits.starts_with(|it: char| it.is_ascii_digit()) => {
            let length = text.len() - digits.len() + word_length(digits);
            let is_plain = !text[..length].contains(char::is_alphabetic);
            match text[..length].parse() {
                Ok(number) if is_plain => (length, Some(Kind::Number(number)), None),
                _ => {
                    let help =
                        "a number has only digits, a sign and a point; a name starts with a letter";
                    (
                        length,
                        Some(Kind::Bad),
                        fault("this is neither a number nor a name", help),
                    )
                }
            }
        }
        _ if is_in_word(first) => {
            let length = word_length(text);
            let help = "use letters without accents, or write a field or a member as a string";
            let fault = fault("a name can hold only A to Z, digits and `_`", help);
            (
                length,
                Some(Kind::Word),
                fault.filter(|_| !text[..length].is_ascii()),
            )
        }
        _ if text.starts_with("//") => (
            line_length(text),
            None,
            fault("`//` does not start a comment", "write `--`"),
        ),
        _ => {
            let message = format!("`{}` has no meaning in a schema", first.escape_default());
            let (kind, help) = match first {
                ';' => (
                    Kind::Bad,
                    "put commas between entries, and nothing between declarations",
                ),
                '|' => (Kind::Bad, "for a choice between types, use a tagged enum"),
                _ => (Kind::Bad, "remove it"),
            };
            let kind = Some(kind).filter(|_| !first.is_whitespace());
            (run(text, |it| it == first), kind, Some((message, help)))
        }
    }
}

fn run(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|it| !belongs(it)).unwrap_or(text.len())
}

fn line_length(text: &str) -> usize {
    run(text, |it| it != '\n' && it != '\r')
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Single dots join words.
fn word_length(text: &str) -> usize {
    let mut length = run(text, is_in_word);
    while let Some(rest) = text[length..]
        .strip_prefix('.')
        .filter(|it| it.starts_with(is_in_word))
    {
        length += 1 + run(rest, is_in_word);
    }
    length
}

/// It looks only a little past the limit, or each of many open quotes would cost the whole file.
fn string_length(text: &str, quote: char) -> Option<usize> {
    let near = &text[..text.floor_char_boundary(2 * limits::TOKEN_BYTES)];
    let mut characters = near.char_indices().skip(1);
    while let Some((at, character)) = characters.next() {
        if character == quote {
            return Some(at + 1);
        } else if character == '\\' {
            characters.next();
        }
    }
    None
}

/// A string token's value. A backslash is itself, as in a Windows path, except before the quote.
pub fn contents(token: &str) -> String {
    let (quote, inner) = token[..token.len() - 1].split_at(1);
    inner
        .replace(&format!("\\{quote}"), quote)
        .replace("\r\n", "\n")
}
