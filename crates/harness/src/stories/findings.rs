//! Stories that did not mount, as findings.

use conductor_diagnostic::Diagnostic;
use conductor_project::Game;

use crate::{FileResult, Results, SPEC_FAILED, findings::THE_SPEC};

pub const STORY_FAILED: &str = "story-failed";
pub const STORY_NOT_MOUNTED: &str = "story-not-mounted";

const HELP: &str = "the story may be right; open it in Studio, or list it under `ignore` in the \
                    [specs] table of conductor.toml";

/// One for each cause.
pub fn findings(files: Vec<FileResult>, game: &Game) -> Vec<Diagnostic> {
    let results = Results {
        files,
        ..Results::default()
    };
    let of_a_story = |mut finding: Diagnostic| {
        let (rule, help) = match finding.rule == SPEC_FAILED {
            true => (STORY_FAILED, ""),
            false => (STORY_NOT_MOUNTED, HELP),
        };
        finding.rule = rule.into();
        for note in finding
            .related
            .iter_mut()
            .filter(|it| it.message == THE_SPEC)
        {
            note.message = "the story".to_owned();
        }
        finding.help(help)
    };
    results.findings(game).into_iter().map(of_a_story).collect()
}
