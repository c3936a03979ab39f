//! What became of each story, for a terminal.

use std::{fmt::Write, path::Path};

use conductor_diagnostic::{
    Diagnostic, counted,
    human::{self, DIM, GREEN, RED, YELLOW, inert},
};
use conductor_harness::{Picture, Status, stories::Showing};

pub fn render(showings: &[Showing], findings: &[Diagnostic], gallery: &Path) -> String {
    let mut out = String::new();
    for showing in showings {
        let (style, word) = match showing.test().status {
            Status::Passed => (GREEN, "drawn"),
            Status::Failed => (RED, "failed"),
            other => (YELLOW, other.name()),
        };
        let what = match showing.picture {
            Some(_) => showing.file_name(),
            None => format!("{} ({})", showing.story.name, showing.size.name),
        };
        let _ = writeln!(out, "{style}{word:<6}{style:#} {}", inert(&what));
        out.extend(showing.picture.iter().map(placeholders));
        for line in &showing.test().output {
            let _ = writeln!(out, "  {DIM}output:{DIM:#} {}", inert(line));
        }
    }
    for finding in findings {
        let _ = write!(out, "\n{}", human::diagnostic(finding));
    }
    let drawn = showings.iter().filter(|it| it.picture.is_some()).count();
    let (style, word) = if findings.is_empty() {
        (GREEN, "Done")
    } else {
        (RED, "Failed")
    };
    let (all, gallery) = (counted(showings.len(), "picture"), gallery.display());
    let _ = writeln!(
        out,
        "\n{style}{word}{style:#}: {drawn} of {all} drawn. The gallery is {gallery}"
    );
    out
}

pub fn placeholders(picture: &Picture) -> String {
    let line = |what: &String| format!("  {YELLOW}placeholder:{YELLOW:#} {}\n", inert(what));
    picture.undrawn.iter().map(line).collect()
}
