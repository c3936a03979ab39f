//! The format strings of `DateTime`, in the `en-us` locale.

use chrono::NaiveDateTime;

enum Token {
    /// Stands for other tokens.
    Composite(&'static str),
    /// The same as this `strftime` directive.
    Directive(&'static str),
    /// The first so many characters of a directive's text.
    Start(&'static str, usize),
}
use Token::{Composite, Directive, Start};

/// A token comes before any that it starts with.
const TOKENS: &[(&str, Token)] = &[
    ("LTS", Composite("h:mm:ss A")),
    ("LT", Composite("h:mm A")),
    ("LLLL", Composite("dddd, LLL")),
    ("LLL", Composite("LL LT")),
    ("LL", Composite("MMMM D, YYYY")),
    ("L", Composite("MM/DD/YYYY")),
    ("llll", Composite("ddd, lll")),
    ("lll", Composite("ll LT")),
    ("ll", Composite("MMM D, YYYY")),
    ("l", Composite("M/D/YYYY")),
    ("YYYY", Directive("%Y")),
    ("YY", Directive("%y")),
    ("MMMM", Directive("%B")),
    ("MMM", Directive("%b")),
    ("MM", Directive("%m")),
    ("M", Directive("%-m")),
    ("DDDD", Directive("%j")),
    ("DDD", Directive("%-j")),
    ("DD", Directive("%d")),
    ("D", Directive("%-d")),
    ("dddd", Directive("%A")),
    ("ddd", Directive("%a")),
    ("dd", Start("%a", 2)),
    ("d", Directive("%w")),
    ("HH", Directive("%H")),
    ("H", Directive("%-H")),
    ("hh", Directive("%I")),
    ("h", Directive("%-I")),
    ("mm", Directive("%M")),
    ("m", Directive("%-M")),
    ("ss", Directive("%S")),
    ("s", Directive("%-S")),
    ("SSS", Directive("%3f")),
    ("SS", Start("%3f", 2)),
    ("S", Start("%3f", 1)),
    ("A", Directive("%p")),
    ("a", Directive("%P")),
];

/// Replaces each token in `pattern`. Text in square brackets is left as it is.
pub(super) fn english(time: NaiveDateTime, pattern: &str) -> String {
    let mut text = String::new();
    let mut rest = pattern;
    while let Some(first) = rest.chars().next() {
        let token =
            (TOKENS.iter()).find_map(|(name, token)| Some((token, rest.strip_prefix(name)?)));
        if let Some((token, after)) = token {
            match *token {
                Composite(tokens) => text += &english(time, tokens),
                Directive(directive) => text += &time.format(directive).to_string(),
                Start(directive, length) => {
                    text.extend(time.format(directive).to_string().chars().take(length));
                }
            }
            rest = after;
        } else if let Some((literal, after)) =
            rest.strip_prefix('[').and_then(|rest| rest.split_once(']'))
        {
            text += literal;
            rest = after;
        } else {
            text.push(first);
            rest = &rest[first.len_utf8()..];
        }
    }
    text
}
