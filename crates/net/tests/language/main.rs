//! The schema language, through the crate's public API.

mod errors;
mod imports;
mod limits;
mod meaning;
mod mutations;
mod promises;
mod typescript;

use conductor_diagnostic::Diagnostic;
use conductor_net::model::{Schema, Type};

/// Each finding as `line:column message`.
fn brief(findings: &[Diagnostic]) -> Vec<String> {
    let line = |it: &Diagnostic| {
        let (line, column) = it.location.line_and_column();
        format!("{line}:{column} {}", it.message)
    };
    findings.iter().map(line).collect()
}

fn findings(text: &str) -> Vec<String> {
    brief(&conductor_net::read_text(text).1)
}

#[track_caller]
fn accepted(text: &str) -> Schema {
    let (schema, findings) = conductor_net::read_text(text);
    assert_eq!(brief(&findings), [""; 0], "{text}");
    schema
}

/// The one finding of a schema has `part` in its message.
#[track_caller]
fn refused(text: &str, part: &str) {
    let found = findings(text);
    assert!(
        found.len() == 1 && found[0].contains(part),
        "{text:.300}\n{found:#?}"
    );
}

fn body<'a>(schema: &'a Schema, name: &str) -> &'a Type {
    let mut declarations = schema.declarations.iter();
    &schema.types[declarations
        .find(|it| it.name.dotted() == name)
        .expect(name)
        .body]
}

fn event(name: &str, data: &str) -> String {
    format!("event {name} {{ From: Server, Type: Reliable, Call: SingleSync, Data: {data} }}\n")
}
