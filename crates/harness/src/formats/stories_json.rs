//! `conductor story --format json`: one object.

use conductor_diagnostic::{Diagnostic, json::diagnostic};
use serde_json::json;

use crate::stories::Showing;

pub fn render(showings: &[Showing], findings: &[Diagnostic]) -> String {
    let story = |it: &Showing| {
        json!({
            "name": it.story.name,
            "file": it.story.path,
            "size": it.size.name,
            "status": it.test().status,
            "picture": it.picture.as_ref().map(|_| it.file_name()),
            "undrawn": Vec::from_iter(it.picture.iter().flat_map(|it| &it.undrawn)),
            "output": it.test().output,
        })
    };
    let object = json!({
        "ok": findings.is_empty(),
        "stories": Vec::from_iter(showings.iter().map(story)),
        "diagnostics": Vec::from_iter(findings.iter().map(diagnostic)),
    });
    format!("{object}\n")
}
