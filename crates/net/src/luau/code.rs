//! Luau text. Whatever comes from a schema enters it through the functions here, as data.

use std::{
    fmt::{self, Display, Write as _},
    io::Write as _,
};

const KEYWORDS: [&str; 21] = [
    "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "if", "in", "local",
    "nil", "not", "or", "repeat", "return", "then", "true", "until", "while",
];

/// The body of a function, line by line.
pub struct Code {
    text: Vec<u8>,
    depth: usize,
    locals: usize,
}

impl Default for Code {
    fn default() -> Self {
        Self {
            text: Vec::with_capacity(4096),
            depth: 0,
            locals: 0,
        }
    }
}

impl Code {
    /// Text of several lines is indented as a whole.
    pub fn line(&mut self, text: impl AsRef<str>) {
        for line in text.as_ref().as_bytes().split(|byte| *byte == b'\n') {
            self.text.resize(self.text.len() + self.depth, b'\t');
            self.text.extend_from_slice(line);
            self.text.push(b'\n');
        }
    }

    pub fn open(&mut self, text: impl AsRef<str>) {
        self.line(text);
        self.depth += 1;
    }

    /// An `else` or an `elseif`.
    pub fn turn(&mut self, text: impl AsRef<str>) {
        self.depth -= 1;
        self.open(text);
    }

    pub fn close(&mut self) {
        self.depth -= 1;
        self.line("end");
    }

    pub fn when(&mut self, condition: impl Display, statement: impl AsRef<str>) {
        self.text.resize(self.text.len() + self.depth, b'\t');
        let _ = writeln!(self.text, "if {condition} then");
        self.depth += 1;
        self.line(statement);
        self.close();
    }

    /// A name that nothing else in the module has.
    pub fn fresh(&mut self, hint: &str) -> String {
        self.locals += 1;
        format!("{}_{}", stem(hint), self.locals)
    }

    pub fn local(&mut self, hint: &str, value: impl Display) -> String {
        let name = self.fresh(hint);
        self.line(format!("local {name} = {value}"));
        name
    }

    pub fn typed_local(&mut self, hint: &str, ty: &str, value: impl Display) -> String {
        let name = self.fresh(hint);
        self.line(format!("local {name}: {ty} = {value}"));
        name
    }

    pub fn finish(mut self) -> String {
        self.text.pop();
        String::from_utf8(self.text).expect("it holds whole lines of strings")
    }
}

/// A position in a buffer: a variable and a constant.
#[derive(Clone)]
pub struct Spot {
    pub base: String,
    pub offset: u64,
}

impl Spot {
    pub fn at(base: impl Into<String>) -> Self {
        let base = base.into();
        Self { base, offset: 0 }
    }

    pub fn after(&self, bytes: u64) -> Self {
        Self {
            base: self.base.clone(),
            offset: self.offset.saturating_add(bytes),
        }
    }
}

impl Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.base.as_str(), self.offset) {
            (base, 0) => f.write_str(base),
            ("0", offset) => write!(f, "{offset}"),
            (base, offset) => write!(f, "{base} + {offset}"),
        }
    }
}

/// The start of an identifier that recalls a name.
pub fn stem(name: &str) -> String {
    let letters = name.chars().filter(char::is_ascii_alphanumeric);
    let stem: String = letters.skip_while(char::is_ascii_digit).take(24).collect();
    if stem.is_empty() { "it".into() } else { stem }
}

fn is_identifier(name: &str) -> bool {
    name.starts_with(|it: char| it.is_ascii_alphabetic() || it == '_')
        && (name.bytes()).all(|it| it.is_ascii_alphanumeric() || it == b'_')
        && !KEYWORDS.contains(&name)
}

pub fn quoted(text: &str) -> String {
    let mut literal = String::with_capacity(text.len() + 2);
    literal.push('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => literal.extend(['\\', character]),
            '\n' => literal.push_str("\\n"),
            ' '..='~' => literal.push(character),
            _ => drop(write!(literal, "\\u{{{:x}}}", u32::from(character))),
        }
    }
    literal.push('"');
    literal
}

/// In a table constructor or a table type.
pub fn key(name: &str) -> String {
    // In a table type, these two would begin a modifier.
    match is_identifier(name) && name != "read" && name != "write" {
        true => name.to_owned(),
        false => format!("[{}]", quoted(name)),
    }
}

pub fn index(table: &str, name: &str) -> String {
    match is_identifier(name) {
        true => format!("{table}.{name}"),
        false => format!("{table}[{}]", quoted(name)),
    }
}

pub fn number(value: f64) -> String {
    match value == 0.0 || (1e-5..1e16).contains(&value.abs()) {
        true => value.to_string(),
        false => format!("{value:e}"),
    }
}

/// A table constructor or a table type, on one line if that is short.
pub fn table(entries: &[String]) -> String {
    let length: usize = entries.iter().map(|entry| entry.len() + 2).sum();
    if entries.is_empty() {
        return "{}".to_owned();
    } else if length < 80 && !entries.iter().any(|entry| entry.contains('\n')) {
        return format!("{{ {} }}", entries.join(", "));
    }
    let mut text = String::with_capacity(length + length / 8);
    text.push_str("{\n");
    for entry in entries {
        for line in entry.split('\n') {
            text.extend(["\t", line, "\n"]);
        }
        text.pop();
        text.push_str(",\n");
    }
    text + "}"
}

/// `count * factor`, as short as it can be.
pub fn times(count: &str, factor: u64) -> String {
    match factor {
        1 => count.to_owned(),
        _ => format!("{count} * {factor}"),
    }
}
