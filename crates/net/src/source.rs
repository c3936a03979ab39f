//! The files of a schema, and the findings about them.

use std::{io, ops::Range};

use conductor_diagnostic::{Diagnostic, Lines, Location, Severity};

use crate::{INVALID_SCHEMA, SCHEMA_RISK, limits};

pub type Span = Range<usize>;

/// Where schemas come from. Paths are `/`-separated, and findings show them as they are.
pub trait Files {
    /// The path that the file `from` means by `written`.
    fn resolve(&self, from: &str, written: &str) -> String;
    /// `None` if no file has this path.
    fn read(&self, path: &str) -> io::Result<Option<Vec<u8>>>;
    /// The names of the files in the same folder as `path`.
    fn beside(&self, path: &str) -> Vec<String>;
}

/// A path without the extension of its last part.
pub fn without_extension(path: &str) -> &str {
    match path.rfind(['.', '/', '\\']) {
        Some(at) if path[at..].starts_with('.') => &path[..at],
        _ => path,
    }
}

pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// The files that an import may mean, in the order in which Blink tries them.
pub fn candidates(written: &str) -> [String; 4] {
    let stem = without_extension(written);
    let with = |extension| format!("{stem}{extension}");
    [with(""), with(".txt"), with(".blink"), written.to_owned()]
}

pub struct Source {
    pub path: String,
    pub text: String,
    lines: Lines,
}

impl Source {
    pub fn decode(path: String, bytes: Vec<u8>) -> Result<Self, Box<Diagnostic>> {
        let refuse = |location, message: &str, help| {
            Box::new(Diagnostic::error(INVALID_SCHEMA, location, message).help(help))
        };
        if bytes.len() > limits::SOURCE_BYTES {
            let message = format!("this file is over {} MiB", limits::SOURCE_BYTES >> 20);
            let help = "split it into schemas that each have their own `RemoteScope`";
            return Err(refuse(Location::file(path), &message, help));
        }
        let text = String::from_utf8(bytes).map_err(|error| {
            let at = error.utf8_error().valid_up_to();
            let text = String::from_utf8_lossy(error.as_bytes());
            let message = match error.as_bytes() {
                [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => "this file is UTF-16 text",
                _ => "this file is not UTF-8 text",
            };
            refuse(
                Location::span(&path, &text, at..at),
                message,
                "save it as UTF-8",
            )
        })?;
        let text = text
            .strip_prefix('\u{feff}')
            .map(str::to_owned)
            .unwrap_or(text);
        let lines = Lines::new(&text);
        Ok(Self { path, text, lines })
    }

    pub fn locate(&self, span: &Span) -> Location {
        self.lines.locate(&self.path, &self.text, span.clone())
    }

    pub fn error(
        &self,
        span: &Span,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic::error(INVALID_SCHEMA, self.locate(span), message).help(help)
    }

    pub fn warning(
        &self,
        span: &Span,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Diagnostic {
        let finding = Diagnostic::error(SCHEMA_RISK, self.locate(span), message);
        finding.help(help).severity(Severity::Warning)
    }
}

#[derive(Default)]
pub struct Findings {
    list: Vec<Diagnostic>,
    errors: usize,
}

impl Findings {
    /// Past the limit, findings are counted and no longer made.
    pub fn error(&mut self, finding: impl FnOnce() -> Diagnostic) {
        self.errors += 1;
        if self.errors <= limits::FINDINGS {
            self.list.push(finding());
        }
    }

    pub fn warning(&mut self, finding: impl FnOnce() -> Diagnostic) {
        if self.list.len() < limits::FINDINGS {
            self.list.push(finding());
        }
    }

    pub fn errors(&self) -> usize {
        self.errors
    }

    /// In the order of the text, and once each although a file may be imported twice.
    pub fn finish(mut self, root: &str) -> Vec<Diagnostic> {
        fn place(it: &Diagnostic) -> (&str, (usize, usize), &str) {
            (
                &it.location.file,
                it.location.line_and_column(),
                &it.message,
            )
        }
        self.list.sort_by(|a, b| place(a).cmp(&place(b)));
        self.list.dedup_by(|a, b| place(a) == place(b));
        if self.errors > limits::FINDINGS {
            let message = format!(
                "{} more errors are not shown",
                self.errors - limits::FINDINGS
            );
            let more = Diagnostic::error(INVALID_SCHEMA, Location::file(root), message);
            self.list
                .push(more.help("correct the others and run again"));
        }
        self.list
    }
}
