//! A schema's names and strings, as TypeScript may hold them.

use std::fmt::Write;

use crate::model::Declaration;

/// What cannot name a constant, a namespace or a type in a module.
const RESERVED: &str = "any arguments as await bigint boolean break case catch class const continue debugger \
    default delete do else enum eval export extends false finally for function globalThis if implements import in \
    infer instanceof interface intrinsic keyof let never new null number object package private protected public \
    readonly return static string super switch symbol this throw true try typeof undefined unique unknown var \
    void while with yield";

pub fn is_identifier(text: &str) -> bool {
    text.starts_with(|it: char| !it.is_ascii_digit())
        && text
            .chars()
            .all(|it| it.is_ascii_alphanumeric() || it == '_')
}

/// No name in a schema has a `$`, so the result is no other name.
pub fn safe(identifier: &str) -> String {
    let may_be_reserved = identifier.starts_with(|it: char| it.is_ascii_lowercase());
    match may_be_reserved && RESERVED.split(' ').any(|it| it == identifier) {
        true => format!("{identifier}$"),
        false => identifier.to_owned(),
    }
}

/// `<K, V>`, or nothing.
pub fn parameters(declaration: &Declaration) -> String {
    angled(declaration.parameters.iter().map(|it| safe(it)).collect())
}

pub fn angled(parts: Vec<String>) -> String {
    if parts.is_empty() {
        String::new()
    } else {
        format!("<{}>", parts.join(", "))
    }
}

pub fn key(text: &str) -> String {
    if is_identifier(text) {
        text.to_owned()
    } else {
        quoted(text)
    }
}

pub fn quoted(text: &str) -> String {
    let mut out = String::from('"');
    for character in text.chars() {
        let _ = match character {
            '"' | '\\' => write!(out, "\\{character}"),
            _ if character.is_control() || matches!(character, '\u{2028}' | '\u{2029}') => {
                write!(out, "\\u{:04x}", u32::from(character))
            }
            _ => write!(out, "{character}"),
        };
    }
    out + "\""
}
