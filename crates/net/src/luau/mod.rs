//! The Luau modules of a schema. `docs/network-runtime.md` says what they promise.

mod budget;
mod code;
mod messages;
mod objects;
mod read;
mod rules;
mod shared;
mod stand_in;
mod support;
mod types;
mod write;

use code::{key, quoted, table};
use objects::Objects;
use types::Types;

use crate::{
    api::{Member, Subject, Target, Verb, members},
    layout::{UNRELIABLE_BYTES, schema_hash},
    model::{Schema, Side},
};

const DIRECTIVES: &str = "--!strict\n--!native\n--!optimize 2\n--!nolint\n";

/// The module must pass whatever a game's own settings for these tools are.
const EXEMPTIONS: &str = "\
--# selene: allow(shadowing, unused_variable, global_usage, if_same_then_else, empty_loop, high_cyclomatic_complexity, manual_table_clone, multiple_statements, compare_nan)
-- stylua: ignore start
";

/// `header` is comment lines. The schema must have no errors.
pub fn module(schema: &Schema, target: Target, header: &str) -> String {
    let (mut objects, mut types) = (Objects::new(schema), Types::new(schema));
    schema.declarations.iter().for_each(|it| types.declare(it));
    let api = scope(&members(schema, target), target, &mut objects, &mut types);
    let start = match target {
        Target::Side(_) => "if IS_RUNNING then\n\tconnect()\nend\n\n",
        Target::Types => "",
    };
    let settings = settings(schema, target, objects.shared.marks_side_end);
    let aliases = paragraphs(&types.aliases);
    let shared = paragraphs(&objects.shared.definitions());
    let casing = schema.options.casing;
    let support = support::needed_by(&[&shared, &api, start], target, &settings, casing);
    let header = header.trim_end();
    format!(
        "{DIRECTIVES}{header}\n{EXEMPTIONS}{support}\n{aliases}{shared}\
         local Network = table.freeze({api})\n\n{start}return Network\n"
    )
}

fn paragraphs(definitions: &[String]) -> String {
    definitions.iter().flat_map(|it| [it, "\n\n"]).collect()
}

fn scope(members: &[Member], target: Target, objects: &mut Objects, types: &mut Types) -> String {
    let mut entry = |member: &Member| match member {
        Member::Scope { name, members } => {
            format!("{} = {}", key(name), scope(members, target, objects, types))
        }
        Member::Object {
            name,
            subject,
            methods,
        } => {
            let object = match (*subject, target) {
                (Subject::Export(index), _) => objects.export(index),
                (Subject::Event(index), Target::Side(side)) => objects.event(index, side),
                (Subject::Function(index), Target::Side(side)) => objects.function(index, side),
                (_, Target::Types) => unreachable!("the types module has no remotes"),
            };
            format!("{} = {object} :: {}", key(name), types.object(methods))
        }
        Member::Method(method) => {
            let function = match method.verb {
                Verb::OnRefused => "onRefused",
                _ => "stepReplication",
            };
            format!(
                "{} = {function} :: {}",
                method.name,
                types.signature(&method.signature)
            )
        }
    };
    table(&members.iter().map(&mut entry).collect::<Vec<_>>())
}

fn settings(schema: &Schema, target: Target, marks_side_end: bool) -> Vec<String> {
    let options = &schema.options;
    let (scope, prefix) = match options.remote_scope.as_str() {
        "" => ("BLINK", "BLINK".to_owned()),
        scope => (scope, format!("{scope}_BLINK")),
    };
    let bytes_per_second = budget::bytes_per_second(schema);
    // A player's part of one queue holds four seconds of the budget. The server's has no such limit.
    let (hash, place_bytes) = match target {
        Target::Side(Side::Server) => (schema_hash(schema), bytes_per_second.div_ceil(1024)),
        Target::Side(Side::Client) => (schema_hash(schema), u32::MAX.into()),
        Target::Types => (String::new(), 0),
    };
    let libraries = [
        ("Future", &options.future_library),
        ("Promise", &options.promise_library),
    ];
    let libraries = libraries
        .into_iter()
        .filter(|_| target == Target::Side(Side::Client));
    let libraries =
        libraries.filter_map(|(name, it)| Some((name, format!("require({})", it.as_ref()?))));
    let constants = [
        ("REMOTE_SCOPE", quoted(scope)),
        ("REMOTE_PREFIX", quoted(&prefix)),
        ("SCHEMA_HASH", quoted(&hash)),
        ("IS_MANUAL", options.manual_replication.to_string()),
        ("CHECKS_WRITES", options.write_validations.to_string()),
        ("FINITE_ONLY", (!options.non_finite_floats).to_string()),
        ("TEXT_ONLY", (!options.binary_strings).to_string()),
        ("MARKS_SIDE_END", marks_side_end.to_string()),
        ("UNRELIABLE_BYTES", UNRELIABLE_BYTES.to_string()),
        ("BYTES_PER_SECOND", bytes_per_second.to_string()),
        (
            "EVENTS_PER_SECOND",
            budget::events_per_second(schema).to_string(),
        ),
        ("QUEUE_PLACE_BYTES", place_bytes.to_string()),
    ];
    let definitions = libraries.chain(constants);
    definitions
        .map(|(name, value)| format!("local {name} = {value}"))
        .collect()
}
