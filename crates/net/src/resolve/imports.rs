//! Reads an imported file into a scope of its own.

use conductor_diagnostic::nearest;

use super::{
    Resolver,
    scopes::{Meaning, Space},
};
use crate::{
    limits,
    model::Item,
    source::{Source, candidates, file_name, without_extension},
    syntax::{self, ast::Word},
    typescript::is_identifier,
};

#[derive(Default)]
pub struct Imports {
    /// Each file once, the schema itself first.
    pub read: Vec<String>,
    /// The files that are being read, the outermost first.
    open: Vec<String>,
    count: usize,
    bytes: usize,
}

impl Imports {
    pub fn enter(&mut self, source: &Source) {
        self.open.push(source.path.clone());
        self.note(&source.path, source.text.len());
    }

    fn note(&mut self, path: &String, bytes: usize) {
        if !self.read.contains(path) {
            self.read.push(path.clone());
        }
        self.bytes += bytes;
    }

    fn is_full(&self) -> bool {
        self.count > limits::IMPORTS || self.bytes > limits::SOURCE_BYTES
    }
}

impl Resolver<'_> {
    pub fn import(&mut self, path: &Word, alias: Option<&Word>) -> Option<Item> {
        let stem = Word {
            text: file_name(without_extension(&path.text)).into(),
            span: path.span.clone(),
        };
        let word = alias.unwrap_or(&stem);
        let name = self.name(word)?;
        let Some(source) = self.load(path) else {
            self.define(Space::Members, word, Meaning::Broken);
            return None;
        };
        let scope = self.all.scopes.open(name.path.clone(), None);
        let defined = if word.text.is_empty() {
            self.refuse(&word.span, "this import has no name", "add `as Name`")
        } else if self.all.settings.typescript && !is_identifier(&word.text) {
            self.refuse(
                &word.span,
                format!("`{}` cannot name a TypeScript namespace", word.text),
                "add `as Name`",
            )
        } else {
            self.define(Space::Members, word, Meaning::Scope(scope))
        };
        let file = syntax::parse(&source, &mut self.all.findings);
        self.all.imports.open.push(source.path.clone());
        let mut inner = Resolver::new(self.all, self.files, &source, scope);
        inner.ignore_options(&file.options);
        let items = inner.declarations(&file.declarations);
        self.all.imports.open.pop();
        defined.map(|()| Item::Scope { name, items })
    }

    fn load(&mut self, written: &Word) -> Option<Source> {
        if self.all.imports.is_full() {
            return None;
        }
        self.all.imports.count += 1;
        let found = self.find(written);
        if let Some((path, bytes)) = &found {
            self.all.imports.note(path, bytes.len());
        }
        if self.all.imports.is_full() {
            let (count, size) = (limits::IMPORTS, limits::SOURCE_BYTES >> 20);
            let message = format!("the schema passes {count} imports or {size} MiB here");
            return self.refuse(
                &written.span,
                message,
                "import each file once; every import of it counts again",
            );
        }
        let (path, bytes) = found?;
        let open = &self.all.imports.open;
        if let Some(first) = open.iter().position(|it| *it == path) {
            let message = format!(
                "this import goes in a circle: {} -> {path}",
                open[first..].join(" -> ")
            );
            return self.refuse(
                &written.span,
                message,
                "move what both need into a file of its own",
            );
        }
        Source::decode(path, bytes).map_or_else(|fault| self.report(|_| *fault), Some)
    }

    fn find(&mut self, written: &Word) -> Option<(String, Vec<u8>)> {
        let (files, from) = (self.files, &self.source.path);
        for path in candidates(&written.text).map(|it| files.resolve(from, &it)) {
            match files.read(&path) {
                Ok(Some(bytes)) => return Some((path, bytes)),
                Ok(None) => {}
                Err(error) => {
                    return self.refuse(
                        &written.span,
                        format!("cannot read {path}: {error}"),
                        "make the file readable",
                    );
                }
            }
        }
        self.report(|source| {
            let beside = files.beside(&files.resolve(from, &written.text));
            let wanted = file_name(without_extension(&written.text));
            let help = match nearest(wanted, beside.iter().map(|it| without_extension(it))) {
                Some(near) if near.eq_ignore_ascii_case(wanted) => {
                    format!("write `{near}`, in the letter case of the file")
                }
                Some(near) => format!("did you mean `{near}`?"),
                None => {
                    "the path starts at this file's folder, and may leave out `.blink` or `.txt`"
                        .to_owned()
                }
            };
            source.error(
                &written.span,
                format!("there is no file `{}` to import", written.text),
                help,
            )
        })
    }
}
