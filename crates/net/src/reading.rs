//! Reading a schema, and what comes of it.

use std::{io, sync::Arc};

use conductor_diagnostic::{Diagnostic, Location, Severity};

use crate::{
    Files, INVALID_SCHEMA, Output, header, luau, model::Schema, resolve, source::Source, typescript,
};

#[derive(Debug, Default)]
pub struct Reading {
    /// Without the declarations that have errors.
    pub schema: Schema,
    pub outputs: Vec<Output>,
    /// The output options that compiling needs, and that it does not have. An imported file has none.
    pub lacks: Vec<&'static str>,
    /// The schema's own path, then those of its imports.
    pub sources: Vec<String>,
    /// This crate does not know Roblox's classes, so its caller checks them.
    pub classes: Vec<ClassUse>,
    pub findings: Vec<Diagnostic>,
}

/// `Instance(name)`
#[derive(Debug)]
pub struct ClassUse {
    pub name: Arc<str>,
    pub location: Location,
}

pub fn read(path: &str, files: &dyn Files) -> Reading {
    let unread = |why: String| {
        let fault = Diagnostic::error(INVALID_SCHEMA, Location::file(path), why);
        Box::new(fault.help("give the path of a schema that can be read"))
    };
    let source = match files.read(path) {
        Ok(Some(bytes)) => Source::decode(path.to_owned(), bytes),
        Ok(None) => Err(unread("there is no such file".to_owned())),
        Err(error) => Err(unread(format!("cannot read it: {error}"))),
    };
    match source {
        Ok(source) => resolve::read(&source, files),
        Err(fault) => Reading {
            sources: vec![path.to_owned()],
            findings: vec![*fault],
            ..Reading::default()
        },
    }
}

/// Reads a schema that imports nothing.
pub fn read_text(text: &str) -> (Schema, Vec<Diagnostic>) {
    let Reading {
        schema, findings, ..
    } = read(Alone::PATH, &Alone(text));
    (schema, findings)
}

impl Reading {
    pub fn has_errors(&self) -> bool {
        self.findings
            .iter()
            .any(|it| it.severity == Severity::Error)
    }

    /// An output's text. `source` is the path from its folder to the schema.
    pub fn render(&self, output: &Output, source: &str) -> String {
        match output.is_typescript {
            true => {
                typescript::declarations(&self.schema, output.target, &header::write("//", source))
            }
            false => luau::module(&self.schema, output.target, &header::write("--", source)),
        }
    }
}

struct Alone<'a>(&'a str);

impl Alone<'_> {
    const PATH: &'static str = "schema.blink";
}

impl Files for Alone<'_> {
    fn resolve(&self, _: &str, written: &str) -> String {
        written.to_owned()
    }

    fn read(&self, path: &str) -> io::Result<Option<Vec<u8>>> {
        Ok((path == Self::PATH).then(|| self.0.into()))
    }

    fn beside(&self, _: &str) -> Vec<String> {
        Vec::new()
    }
}
