//! Faults of a schema that show only in its layout.

use conductor_diagnostic::{Diagnostic, Severity};
use rustc_hash::FxHashMap;

use super::{Ids, Layouts, Part, Shape, UNRELIABLE_BYTES};
use crate::{
    INVALID_SCHEMA, SCHEMA_RISK,
    model::{Name, Schema, Side},
};

/// The most values that a client may make the server build from no bytes at all.
const FREE_VALUES: u64 = 256;

/// The largest buffer that Luau makes.
const BUFFER_BYTES: u64 = 1 << 30;

/// Events, functions and exports together. Each is up to three of the 32,768 functions that Luau
/// allows at a module's top level.
const OBJECTS: usize = 8_000;

/// A heavier type's reader could be longer than a jump of Luau's can span.
const WEIGHT: usize = 300_000;

pub fn check(schema: &Schema) -> Vec<Diagnostic> {
    let (mut layouts, mut verdicts) = (Layouts::new(schema), FxHashMap::default());
    let mut findings = Vec::new();
    let events = schema.events.iter().zip(Ids::of(schema).events);
    let events = events.map(|(it, id)| (&it.name, it.from, &it.data, (!it.reliable).then_some(id)));
    let calls = schema.functions.iter().flat_map(|it| {
        [(Side::Client, &it.data), (Side::Server, &it.returns)]
            .map(|(from, data)| (&it.name, from, data, None))
    });
    for (name, from, data, unreliable_id) in events.chain(calls) {
        let part = layouts.arguments(data);
        if from == Side::Client && has_free_work(&part, &mut verdicts) {
            findings.push(free_work(name));
        }
        findings.extend(match unreliable_id {
            Some(id) => unreliable_size(name, &part, id),
            None => too_large(name, &part),
        });
        findings.extend(too_wide(name, &mut layouts));
    }
    let exports = (schema.declarations.iter()).filter_map(|it| Some((&it.name, it.export?)));
    for (name, ty) in exports.clone() {
        findings.extend(too_large(name, &layouts.stored(ty)));
        findings.extend(too_wide(name, &mut layouts));
    }
    let mut names = (schema.events.iter().map(|it| &it.name))
        .chain(schema.functions.iter().map(|it| &it.name))
        .chain(exports.map(|it| it.0));
    findings.extend(names.nth(OBJECTS).map(|name| {
        let problem = format!("is past the limit of {OBJECTS} events, functions and exports");
        finding(INVALID_SCHEMA, name, &problem)
            .help("split the schema, with a `RemoteScope` for each part")
    }));
    findings
}

fn has_free_work(part: &Part, verdicts: &mut FxHashMap<usize, bool>) -> bool {
    if let Some(verdict) = verdicts.get(&part.id) {
        return *verdict;
    }
    let children = part.children();
    let is_counted =
        matches!(part.shape, Shape::Array(it, _) | Shape::Map(it, ..) if it.prefix.is_some());
    let verdict = (is_counted && children.iter().all(|it| it.size.is_free()))
        || (part.size.is_free() && part.size.values.greatest > FREE_VALUES)
        || children.iter().any(|it| has_free_work(it, verdicts));
    verdicts.insert(part.id, verdict);
    verdict
}

fn finding(rule: &str, name: &Name, problem: &str) -> Diagnostic {
    let message = format!("`{}` {problem}", name.dotted());
    Diagnostic::error(rule, name.location.clone(), message).subject(name.dotted())
}

fn free_work(name: &Name) -> Diagnostic {
    let problem = "lets a client send many items that take no bytes, so a tiny packet can make the \
                   server build any number of them";
    finding(INVALID_SCHEMA, name, problem)
        .help("give the items a field, or send their count as a number")
}

fn too_large(name: &Name, part: &Part) -> Option<Diagnostic> {
    let problem = "always takes more than the 1 GiB that a buffer can hold";
    (part.size.bytes.least >= BUFFER_BYTES)
        .then(|| finding(INVALID_SCHEMA, name, problem).help("make its exact lengths smaller"))
}

/// For the types that were laid out since it last asked.
fn too_wide(name: &Name, layouts: &mut Layouts) -> Option<Diagnostic> {
    let problem = "holds a type with more fields than one Luau function can read";
    (std::mem::take(&mut layouts.heaviest) > WEIGHT).then(|| {
        finding(INVALID_SCHEMA, name, problem)
            .help("group its fields into structs, or use an array")
    })
}

fn unreliable_size(name: &Name, part: &Part, id: usize) -> Option<Diagnostic> {
    let size = part.packet_size(id);
    let limit = format!(
        "Roblox drops an unreliable event over 1000 bytes, which leaves {UNRELIABLE_BYTES} for its id and data"
    );
    if size.least > UNRELIABLE_BYTES {
        let data = part.size.bytes.least;
        let problem = format!(
            "always takes at least {} bytes ({data} of data): {limit}",
            size.least
        );
        let help = "send less, use smaller types, or make it `Type: Reliable`";
        return Some(finding(INVALID_SCHEMA, name, &problem).help(help));
    }
    let most = match size.greatest {
        ..=UNRELIABLE_BYTES => return None,
        u64::MAX => "any number of".to_owned(),
        bytes => format!("up to {bytes}"),
    };
    let help = "bound its strings, arrays and maps, or make it `Type: Reliable`; a send that is too large raises";
    let warning = finding(
        SCHEMA_RISK,
        name,
        &format!("may take {most} bytes: {limit}"),
    );
    Some(warning.severity(Severity::Warning).help(help))
}
