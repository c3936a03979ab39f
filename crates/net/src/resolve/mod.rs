//! From the trees of a schema's files to its model, in one pass. Whatever has an error is left out,
//! and its uses are passed over in silence.

mod declarations;
mod entries;
mod graph;
mod imports;
mod messages;
mod options;
mod primitives;
mod ranges;
mod scopes;
mod type_names;
mod types;

use conductor_diagnostic::Diagnostic;

use self::{
    graph::Graph,
    options::Settings,
    scopes::{ScopeId, Scopes},
};
use crate::{
    Reading,
    model::Schema,
    source::{Files, Findings, Source, Span, file_name},
    syntax::{self, ast::Word},
};

pub use options::Output;

/// What the files of one schema build together.
#[derive(Default)]
struct Shared {
    schema: Schema,
    settings: Settings,
    graph: Graph,
    scopes: Scopes,
    findings: Findings,
    imports: imports::Imports,
    classes: Vec<crate::ClassUse>,
}

/// The work on one file.
struct Resolver<'a> {
    all: &'a mut Shared,
    files: &'a dyn Files,
    source: &'a Source,
    scope: ScopeId,
    /// Of the declaration at hand.
    parameters: Vec<Word>,
    /// The declaration at hand lacks parts that did not parse, so a lack is no new error.
    damaged: bool,
}

pub fn read(source: &Source, files: &dyn Files) -> Reading {
    let mut all = Shared::default();
    let file = syntax::parse(source, &mut all.findings);
    all.imports.enter(source);
    let scope = all.scopes.open(Vec::new(), None);
    let mut resolver = Resolver::new(&mut all, files, source, scope);
    resolver.all.settings = resolver.options(&file.options);
    let items = resolver.declarations(&file.declarations);

    let mut schema = Schema {
        file_name: file_name(&source.path).to_owned(),
        options: all.settings.options.clone(),
        types: all.graph.types,
        items,
        ..all.schema
    };
    type_names::assign(&mut schema.declarations, &all.classes, &mut all.findings);
    for finding in crate::layout::check(&schema) {
        match finding.severity {
            conductor_diagnostic::Severity::Error => all.findings.error(|| finding),
            conductor_diagnostic::Severity::Warning => all.findings.warning(|| finding),
        }
    }
    Reading {
        schema,
        outputs: all.settings.outputs(&all.imports.read, &mut all.findings),
        lacks: all.settings.lacks(),
        sources: all.imports.read,
        classes: all.classes,
        findings: all.findings.finish(&source.path),
    }
}

impl<'a> Resolver<'a> {
    fn new(all: &'a mut Shared, files: &'a dyn Files, source: &'a Source, scope: ScopeId) -> Self {
        Self {
            all,
            files,
            source,
            scope,
            parameters: Vec::new(),
            damaged: false,
        }
    }

    /// Reports an error, and gives `None` for whatever could not be made.
    fn refuse<T>(
        &mut self,
        span: &Span,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Option<T> {
        self.report(|source| source.error(span, message, help))
    }

    fn report<T>(&mut self, finding: impl FnOnce(&Source) -> Diagnostic) -> Option<T> {
        self.all.findings.error(|| finding(self.source));
        None
    }

    /// As `refuse`, for something that is missing.
    fn lack<T>(
        &mut self,
        span: &Span,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Option<T> {
        if self.damaged {
            None
        } else {
            self.refuse(span, message, help)
        }
    }
}

/// Unlike `collect`, this goes on after a `None`, so that each item's errors are reported.
fn every<T>(items: impl Iterator<Item = Option<T>>) -> Option<Vec<T>> {
    items.collect::<Vec<_>>().into_iter().collect()
}
