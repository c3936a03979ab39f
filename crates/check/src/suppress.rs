//! Comments that suppress findings: `-- conductor: allow(RULE, ...) REASON` for one line, and
//! `allow-file` for the whole file.

use std::{collections::HashMap, ops::Range};

use conductor_diagnostic::Diagnostic;
use conductor_model::{Directive, FileModel};
use conductor_project::{SourceFile, config::Level};

use crate::{
    catalog::{self, BAD_SUPPRESSION, UNUSED_SUPPRESSION},
    findings::Findings,
    merge::apply_level,
};

const USAGE: &str = "write `-- conductor: allow(RULE) REASON`, or `allow-file` for the whole file";

struct Suppression<'a> {
    file: &'a SourceFile,
    directive: &'a Directive,
    rule: &'a str,
    /// The offsets at which a finding may start.
    covers: Range<usize>,
    used: bool,
}

/// What is left of `list`, and findings about the comments themselves.
pub fn apply(found: &Findings, mut list: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let game = &*found.game;
    let mut by_file: HashMap<&str, Vec<Suppression>> = HashMap::new();
    let mut faults = Vec::new();
    for (_, id, file) in game.scripts() {
        let Some(model) = found
            .model(id)
            .filter(|_| !file.in_package && !game.config.ignore.cover(&file.path))
        else {
            continue;
        };
        for directive in &model.directives {
            match parse(file, model, directive) {
                Ok(all) => by_file.entry(&file.path).or_default().extend(all),
                Err(why) => {
                    let location = file.locate(directive.span.clone());
                    faults.push(Diagnostic::error(BAD_SUPPRESSION, location, why).help(USAGE));
                }
            }
        }
    }
    list.retain(|finding| {
        let start = finding.location.bytes().map_or(0, |span| span.start);
        let mut all = by_file
            .get_mut(&*finding.location.file)
            .into_iter()
            .flatten();
        let applies = all.find(|it| it.rule == finding.rule && it.covers.contains(&start));
        applies.map(|it| it.used = true).is_none()
    });
    for unused in by_file.values().flatten().filter(|it| !it.used) {
        let was_sought = found.was_sought(unused.rule, &unused.file.path);
        if was_sought && game.config.level(unused.rule) != Some(Level::Off) {
            let location = unused.file.locate(unused.directive.span.clone());
            let message = format!("there is no `{}` here to suppress", unused.rule);
            let finding = Diagnostic::error(UNUSED_SUPPRESSION, location, message);
            faults.push(
                finding
                    .help("remove it from the comment")
                    .subject(unused.rule),
            );
        }
    }
    if found.outcomes.runs(crate::Step::Rules) {
        faults.retain_mut(|fault| apply_level(game, fault));
        list.append(&mut faults);
    }
    list
}

fn parse<'a>(
    file: &'a SourceFile,
    model: &FileModel,
    directive: &'a Directive,
) -> Result<Vec<Suppression<'a>>, String> {
    let parts = directive
        .text
        .split_once('(')
        .and_then(|(verb, rest)| Some((verb.trim(), rest.split_once(')')?)));
    let (covers, (rules, reason)) = match parts {
        Some(("allow", rest)) => (
            directive.target.map_or(0..0, |at| line_at(file, model, at)),
            rest,
        ),
        Some(("allow-file", rest)) => (0..usize::MAX, rest),
        _ => return Err("this comment is addressed to Conductor, which cannot read it".to_owned()),
    };
    if !reason.contains(char::is_alphanumeric) {
        return Err("this suppression gives no reason".to_owned());
    }
    let suppression = |rule: &'a str| match catalog::complain_of(rule) {
        Some(complaint) => Err(complaint),
        None if catalog::is_gap(rule) => Err(format!("`{rule}` cannot be suppressed")),
        None => Ok(Suppression {
            file,
            directive,
            rule,
            covers: covers.clone(),
            used: false,
        }),
    };
    rules.split(',').map(str::trim).map(suppression).collect()
}

/// The line at `offset`, and the rest of a statement that is wrapped over further lines.
fn line_at(file: &SourceFile, model: &FileModel, offset: usize) -> Range<usize> {
    let text = file.text_or_empty();
    let line = file.lines().span(text, file.lines().number(offset));
    line.start..line.end.max(model.segment(text, offset).end)
}
