//! The baseline as it is stored.
//!
//! Each line stands alone and their order means nothing, so any merge conflict is settled by keeping
//! both sides. A file's `lines` entry outlives its last finding: it keeps the changes that two
//! branches make for different files from touching, which git would call a conflict.

use std::{collections::BTreeMap, fmt::Write};

use conductor_diagnostic::{Diagnostic, Lines, Location};
use conductor_project::config::bad_config;

use super::sketch::Sketch;

const VERSION: &str = "version 1";
const HEADER: &str = "\
# Findings that `conductor check` accepts for now. `--update-baseline` removes the fixed ones.
# In a merge conflict, keep both sides and run that command.
";
const SKETCH: &str = "lines";

/// A rule, and a hash of what it found.
pub type Entry = (String, u64);

#[derive(Debug, Default, Clone)]
pub struct Record {
    pub sketch: Sketch,
    /// How often each finding occurs.
    pub entries: BTreeMap<Entry, usize>,
}

/// By the path of the file that the findings are in.
pub type Records = BTreeMap<String, Record>;

pub fn parse(name: &str, text: &str) -> Result<Records, Box<Diagnostic>> {
    let fault = |line: usize, message: &str, help: &str| {
        let location = Location::span(name, text, Lines::new(text).span(text, line));
        Box::new(bad_config(location, message).help(help))
    };
    let restore = "restore the file from version control; it was left as it is";
    let mut records = Records::new();
    let mut has_version = false;
    for (line, number) in text.lines().map(str::trim).zip(1..) {
        if line.is_empty() || line.starts_with('#') {
            continue;
        } else if line == VERSION {
            has_version = true;
        } else if line.starts_with("version ") {
            return Err(fault(
                number,
                "a newer Conductor wrote this baseline",
                "upgrade Conductor",
            ));
        } else if line.starts_with("<<<<<<<") {
            let help =
                "keep both sides, delete the markers, and run `conductor check --update-baseline`";
            return Err(fault(number, "the baseline has a merge conflict", help));
        } else if add_line(&mut records, line).is_none() {
            return Err(fault(number, "this is not a baseline entry", restore));
        }
    }
    if !has_version {
        return Err(fault(1, "the baseline lacks its `version` line", restore));
    }
    Ok(records)
}

fn add_line(records: &mut Records, line: &str) -> Option<()> {
    let (rest, value) = line.rsplit_once(' ')?;
    let (path, kind) = rest.rsplit_once(' ')?;
    let record = records.entry(serde_json::from_str(path).ok()?).or_default();
    if kind == SKETCH {
        record.sketch = value.parse().ok()?;
    } else {
        let hash = u64::from_str_radix(value, 16)
            .ok()
            .filter(|_| value.len() == 16)?;
        *record.entries.entry((kind.to_owned(), hash)).or_default() += 1;
    }
    Some(())
}

pub fn render(records: &Records) -> String {
    let mut text = format!("{HEADER}{VERSION}\n");
    for (path, record) in records {
        let path = serde_json::Value::from(path.as_str()).to_string();
        let _ = writeln!(text, "\n{path} {SKETCH} {}", record.sketch);
        for ((rule, hash), count) in &record.entries {
            text += &format!("{path} {rule} {hash:016x}\n").repeat(*count);
        }
    }
    text
}
