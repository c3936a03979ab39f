//! The definitions files that a check starts from.

use conductor_project::Tree;
use serde::Deserialize;

use crate::Options;
use crate::shim::Analyzer;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct DefinitionsError {
    /// An index into [`Options::extra_definitions`], or `None` for the Roblox definitions.
    pub file: Option<usize>,
    /// Counted from 1.
    pub line: usize,
    pub message: String,
}

/// The names that `game:GetService` and `Instance.new` accept. Without them, any name passes.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "SCREAMING_SNAKE_CASE")]
struct Metadata {
    services: Vec<String>,
    creatable_instances: Vec<String>,
}

pub fn load<'a>(tree: &'a Tree, options: &Options) -> Result<Analyzer<'a>, DefinitionsError> {
    let roblox = options
        .definitions
        .unwrap_or_else(|| conductor_api::definitions());
    let metadata = metadata(roblox)?;
    let files = [&[roblox], options.extra_definitions].concat();
    Analyzer::new(
        tree,
        options.solver,
        &files,
        &metadata.services,
        &metadata.creatable_instances,
    )
    .map_err(|(index, report)| DefinitionsError {
        file: index.checked_sub(1),
        line: report.location.start_line as usize + 1,
        message: report.message,
    })
}

fn metadata(definitions: &str) -> Result<Metadata, DefinitionsError> {
    let first_line = definitions.lines().next().unwrap_or_default();
    let Some(json) = first_line.strip_prefix("--#METADATA#") else {
        return Ok(Metadata::default());
    };
    serde_json::from_str(json).map_err(|error| DefinitionsError {
        file: None,
        line: 1,
        message: format!("the JSON after `--#METADATA#` is not valid: {error}"),
    })
}
