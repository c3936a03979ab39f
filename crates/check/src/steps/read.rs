//! Parses each file once, for both its model and its lints.

use std::{collections::HashMap, sync::Arc};

use conductor_diagnostic::{Diagnostic, Severity};
use conductor_model::{FileModel, Program};
use conductor_project::{BAD_FILE, FileId, Game, SourceFile};
use conductor_types::{LUAU_VERSION, SyntaxCause, syntax_error};
use full_moon::{LuaVersion, ast::Ast};
use serde::{Deserialize, Serialize};

use super::{
    lint::{LintSettings, Linter},
    network::is_generated,
};
use crate::{
    cache::{Cache, key_of},
    catalog::{SYNTAX_ERROR, UNSUPPORTED_SYNTAX},
    workers,
};

#[derive(Serialize, Deserialize)]
struct Reading {
    /// `None` when the file could not be parsed.
    model: Option<FileModel>,
    findings: Vec<Diagnostic>,
}

/// What was read from a game's files.
pub struct Readings {
    /// By a key of the file's path, its text, and the settings that it was linted under.
    readings: HashMap<u128, Reading>,
    keys: HashMap<FileId, u128>,
    failures: Vec<Diagnostic>,
}

impl Readings {
    /// Reads the game's own files, and the package files that they require. The error is in selene's
    /// settings, which are only put to use when there is a file to lint.
    pub fn new(
        game: &Arc<Game>,
        lint: Option<&LintSettings>,
        cache: &Cache,
    ) -> Result<Self, Box<Diagnostic>> {
        // Kept apart, so that a run without lints does not push the linted readings out.
        let section = if lint.is_some() { "lints" } else { "models" };
        let mut earlier: HashMap<u128, Reading> = cache.load(section).unwrap_or_default();
        let mut this = Self {
            readings: HashMap::new(),
            keys: HashMap::new(),
            failures: Vec::new(),
        };
        let own = game.scripts().filter(|(.., file)| !file.in_package);
        let mut wanted: Vec<FileId> = own.map(|(_, id, _)| id).collect();
        let mut has_news = false;
        while !wanted.is_empty() {
            let mut stale = HashMap::new();
            for id in wanted {
                let file = game.file(id);
                let lint = lint.filter(|lint| lint.covers(game, file));
                let key = key_of((&file.path, file.hash, lint.map(|lint| lint.key)));
                this.keys.insert(id, key);
                match earlier.remove(&key) {
                    Some(reading) => drop(this.readings.insert(key, reading)),
                    None if file.text.is_some() => drop(stale.insert(id, lint.is_some())),
                    None => {}
                }
            }
            has_news |= !stale.is_empty();
            let linter = lint.filter(|_| stale.values().any(|is_linted| *is_linted));
            this.read(game, stale, linter.map(LintSettings::linter).transpose()?);
            wanted = this.program(game).wanted_package_files();
            wanted.retain(|id| !this.keys.contains_key(id));
        }
        if has_news {
            cache.save(section, &this.readings);
        }
        Ok(this)
    }

    /// `files` says of each file whether to lint it.
    fn read(&mut self, game: &Arc<Game>, files: HashMap<FileId, bool>, linter: Option<Linter>) {
        let ids = files.keys().copied().collect();
        let work = move |id, file: &SourceFile| read(file, linter.as_ref().filter(|_| files[&id]));
        for (id, result) in workers::run(game, ids, work) {
            match result {
                Ok(reading) => drop(self.readings.insert(self.keys[&id], reading)),
                Err(failure) => {
                    let finding = failure.finding("selene", "format lint rules", game.file(id));
                    self.failures
                        .extend((!game.file(id).in_package).then_some(finding));
                }
            }
        }
    }

    pub fn model(&self, file: FileId) -> Option<&FileModel> {
        self.readings.get(self.keys.get(&file)?)?.model.as_ref()
    }

    pub fn program<'a>(&'a self, game: &'a Game) -> Program<'a> {
        Program::new(game, |file| self.model(file))
    }

    pub fn take_findings(&mut self) -> Vec<Diagnostic> {
        let readings = self.readings.values_mut();
        let findings = readings.flat_map(|reading| reading.findings.drain(..));
        findings.chain(self.failures.drain(..)).collect()
    }
}

fn read(file: &SourceFile, linter: Option<&Linter>) -> Reading {
    // A network module is large, and has nothing to tell a rule that its schema does not.
    if is_generated(file) && syntax_error(file.text_or_empty()).is_none() {
        return Reading {
            model: Some(FileModel::default()),
            findings: Vec::new(),
        };
    }
    match parse(file) {
        Ok(ast) => Reading {
            model: Some(FileModel::new(file.text_or_empty(), &ast)),
            findings: linter.map_or(Vec::new(), |linter| linter.lint(file, &ast)),
        },
        Err(finding) => Reading {
            model: None,
            findings: vec![*finding],
        },
    }
}

/// Luau's own parser decides what is valid, and keeps absurd nesting from the other.
pub fn parse(file: &SourceFile) -> Result<Ast, Box<Diagnostic>> {
    let text = file.text_or_empty();
    if let Some(error) = syntax_error(text) {
        let help = match error.cause {
            SyntaxCause::Mistake => "correct the syntax; nothing else in this file was checked",
            SyntaxCause::TooDeep => "split the nested code into named parts",
            SyntaxCause::TooNew => {
                let reader = format!("Luau {LUAU_VERSION}");
                return Err(unsupported(
                    file,
                    error.span,
                    &reader,
                    "format lint types rules",
                ));
            }
        };
        let finding = Diagnostic::error(SYNTAX_ERROR, file.locate(error.span), error.message);
        return Err(Box::new(finding.help(help)));
    }
    // Luau ends a comment at a lone CR, while the other parser would read the whole file as one.
    if text.trim_end().contains('\r') && !text.contains('\n') {
        let message = "this file's lines end in CR alone, which StyLua and selene misread";
        let finding = Diagnostic::error(BAD_FILE, file.locate(0..0), message);
        return Err(Box::new(
            finding.help("save it with LF or CRLF line endings"),
        ));
    }
    let parsed = full_moon::parse_fallible(text, LuaVersion::luau()).into_result();
    parsed.map_err(|errors| {
        let (start, end) = errors[0].range();
        let span = start.bytes()..end.bytes();
        unsupported(
            file,
            span,
            "the parser that selene uses",
            "format lint rules",
        )
    })
}

/// `steps` are those that cannot read the file, by name.
pub fn unsupported(
    file: &SourceFile,
    span: std::ops::Range<usize>,
    reader: &str,
    steps: &str,
) -> Box<Diagnostic> {
    let names = steps.replace(' ', ", ");
    let message =
        format!("this syntax is too new for {reader}, so the file was left out of: {names}");
    let finding = Diagnostic::error(UNSUPPORTED_SYNTAX, file.locate(span), message)
        .severity(Severity::Warning)
        .help("it may well be correct; list the file under `ignore` in conductor.toml")
        .subject(steps);
    Box::new(finding)
}
