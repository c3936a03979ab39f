//! The `format` step: StyLua, as a check and as a fix.

use std::{collections::HashMap, fs, sync::Arc};

use conductor_diagnostic::Diagnostic;
use conductor_project::{BYTE_ORDER_MARK, FileId, Game, SourceFile, save};
use stylua_lib::{Error, OutputVerification, format_code};

use super::{format_settings::Style, read::unsupported};
use crate::{
    cache::{Cache, key_of},
    catalog::UNFORMATTED,
    workers,
};

const SECTION: &str = "format";
/// StyLua's output is not always its own fixed point.
const FIX_ROUNDS: usize = 4;

pub fn check(game: &Arc<Game>, styles: HashMap<FileId, Style>, cache: &Cache) -> Vec<Diagnostic> {
    let mut earlier: HashMap<u128, Option<Diagnostic>> = cache.load(SECTION).unwrap_or_default();
    let key = |id: FileId| key_of((&game.file(id).path, game.file(id).hash, styles[&id].key));
    let mut results: HashMap<_, _> = styles
        .keys()
        .filter_map(|id| earlier.remove_entry(&key(*id)))
        .collect();
    let stale: Vec<FileId> = styles
        .keys()
        .copied()
        .filter(|id| !results.contains_key(&key(*id)))
        .collect();

    let mut failures = Vec::new();
    if !stale.is_empty() {
        let styles = styles.clone();
        for (id, result) in workers::run(game, stale, move |id, file| compare(file, &styles[&id])) {
            match result {
                Ok(finding) => drop(results.insert(key(id), finding)),
                Err(failure) => failures.push(failure.finding("StyLua", "format", game.file(id))),
            }
        }
        cache.save(SECTION, &results);
    }
    results.into_values().flatten().chain(failures).collect()
}

fn compare(file: &SourceFile, style: &Style) -> Option<Diagnostic> {
    let text = file.text_or_empty();
    let config = style.config_for(text);
    let formatted = match format_code(text, config, None, OutputVerification::None) {
        Ok(formatted) if formatted == text => return None,
        Ok(formatted) => formatted,
        Err(error) => {
            let start = match error {
                Error::ParseError(errors) => errors[0].range().0.bytes(),
                _ => 0,
            };
            return Some(*unsupported(file, start..start, "StyLua", "format"));
        }
    };
    let same = std::iter::zip(text.bytes(), formatted.bytes()).take_while(|(a, b)| a == b);
    let first = same.count().min(text.len().saturating_sub(1));
    let line = file.lines().span(text, file.lines().number(first));
    let message = if text.replace('\r', "") == formatted.replace('\r', "") {
        "this file's line endings are mixed, or not the configured ones"
    } else {
        "this file is not formatted, starting at this line"
    };
    let help = match config.sort_requires.enabled {
        true => {
            "run `conductor check --fix`; it leaves sorting requires, which can change behaviour, to you"
        }
        false => "run `conductor check --fix`",
    };
    Some(
        Diagnostic::error(
            UNFORMATTED,
            file.locate(first..line.end.max(first)),
            message,
        )
        .help(help),
    )
}

/// Formats the files, and returns how many it rewrote and why it left each other one.
pub fn fix(game: &Arc<Game>, styles: HashMap<FileId, Style>) -> (usize, Vec<String>) {
    let files = styles.keys().copied().collect();
    let (mut fixed, mut notes) = (0, Vec::new());
    for (id, result) in workers::run(game, files, move |id, file| formatted(file, &styles[&id])) {
        let file = game.file(id);
        let result = result.unwrap_or(Err("StyLua failed on it".to_owned()));
        match result.and_then(|text| replace(game, file, &text)) {
            Ok(changed) => fixed += usize::from(changed),
            Err(why) => notes.push(format!("{} was not formatted: {why}.", file.path)),
        }
    }
    notes.sort();
    (fixed, notes)
}

fn formatted(file: &SourceFile, style: &Style) -> Result<String, String> {
    let mut text = file.text_or_empty().to_owned();
    let mut config = style.config_for(&text);
    // Sorting changes the order in which modules load.
    config.sort_requires.enabled = false;
    for _ in 0..FIX_ROUNDS {
        let next = format_code(&text, config, None, OutputVerification::Full).ok();
        match next.filter(|next| conductor_types::syntax_error(next).is_none()) {
            Some(next) if next == text => break,
            Some(next) => text = next,
            None => return Err("StyLua's output might not mean the same".to_owned()),
        }
    }
    Ok(text)
}

fn replace(game: &Game, file: &SourceFile, text: &str) -> Result<bool, String> {
    let mark = if file.has_byte_order_mark {
        BYTE_ORDER_MARK
    } else {
        ""
    };
    let (before, after) = ([mark, file.text_or_empty()].concat(), [mark, text].concat());
    let path = game.root.join(&file.path);
    let now = fs::read(&path).map_err(|error| error.to_string())?;
    // Another run may have formatted it meanwhile.
    if now == after.as_bytes() {
        return Ok(after != before);
    }
    if now != before.as_bytes() {
        return Err("it changed during the check".to_owned());
    }
    save::file(&path, after.as_bytes()).map_err(|error| error.to_string())?;
    Ok(true)
}
