//! The machinery under a module's readers and writers. It is written in `parts/`, as definitions
//! between blank lines, and a module gets only those that it mentions. Parts share
//! their names, so those are checked in the modules that they end up in.

use rustc_hash::FxHashMap;

use crate::{
    api::{Target, Verb},
    model::{Casing, Side},
};

const SERVICES: &str = include_str!("parts/services.luau");

/// A part uses only those before it.
const CODECS: &[&str] = &[
    include_str!("parts/values.luau"),
    include_str!("parts/boxes.luau"),
    include_str!("parts/reading.luau"),
];
const BOTH_SIDES: &[&str] = &[
    include_str!("parts/routes.luau"),
    include_str!("parts/refusals.luau"),
    include_str!("parts/threads.luau"),
    include_str!("parts/packets.luau"),
    include_str!("parts/queues.luau"),
    include_str!("parts/listeners.luau"),
];
const SERVER: &[&str] = &[
    include_str!("parts/server/players.luau"),
    include_str!("parts/server/sending.luau"),
    include_str!("parts/server/calls.luau"),
    include_str!("parts/server/receiving.luau"),
];
const CLIENT: &[&str] = &[include_str!("parts/client.luau")];

/// The runtime's type is that of evaera's library too, which exports none.
const PROMISE_TYPES: &str = include_str!("../../../../runtime/src/Promise/Types.luau");

/// The methods that the parts define, in Pascal casing.
const VERBS: [Verb; 8] = [
    Verb::Fire,
    Verb::FireAll,
    Verb::FireList,
    Verb::FireExcept,
    Verb::On,
    Verb::Iter,
    Verb::Next,
    Verb::Invoke,
];

/// What `users` need, directly or not. `settings` are further definitions, which the parts may use.
pub fn needed_by(users: &[&str], target: Target, settings: &[String], casing: Casing) -> String {
    let parts = match target {
        Target::Side(Side::Server) => [CODECS, BOTH_SIDES, SERVER].concat(),
        Target::Side(Side::Client) => [CODECS, BOTH_SIDES, CLIENT].concat(),
        Target::Types => CODECS.to_vec(),
    };
    let promise = promise_type();
    let mut definitions: Vec<&str> = split(SERVICES).collect();
    definitions.extend(settings.iter().chain([&promise]).map(String::as_str));
    definitions.extend(parts.into_iter().flat_map(split));

    let numbered = definitions.iter().enumerate();
    let mut definer: FxHashMap<&str, usize> = numbered
        .flat_map(|(index, text)| defined_by(text).map(move |name| (name, index)))
        .collect();
    let mut is_needed = vec![false; definitions.len()];
    let mut unread = users.to_vec();
    while let Some(text) = unread.pop() {
        for index in words(text).filter_map(|word| definer.remove(word)) {
            if !std::mem::replace(&mut is_needed[index], true) {
                unread.push(definitions[index]);
            }
        }
    }

    let mut text = String::new();
    let mut follows_one_line = false;
    for (index, definition) in definitions.iter().enumerate().filter(|it| is_needed[it.0]) {
        let is_one_line = !definition.contains('\n');
        let gap = if is_one_line && follows_one_line {
            ""
        } else {
            "\n"
        };
        // A setting holds text from the schema, which keeps its spelling.
        let is_setting = settings.iter().any(|it| it == definitions[index]);
        match casing == Casing::Pascal || is_setting {
            true => text.extend([gap, definition, "\n"]),
            false => text.extend([gap, &recased(definition, casing), "\n"]),
        }
        follows_one_line = is_one_line;
    }
    text.replace('\r', "")
}

fn split(part: &str) -> impl Iterator<Item = &str> {
    let separator = if part.contains('\r') {
        "\r\n\r\n"
    } else {
        "\n\n"
    };
    part.split(separator).map(str::trim_end)
}

fn is_code(line: &&str) -> bool {
    !line.trim_start().starts_with("--")
}

fn defined_by(definition: &str) -> impl Iterator<Item = &str> {
    let line = definition.lines().find(is_code).unwrap_or_default();
    let names = match line.strip_prefix("local function ") {
        Some(rest) => rest.split('(').next(),
        None => line.split_once(' ').and_then(|it| it.1.split(" = ").next()),
    };
    (names.unwrap_or_default().split(", ")).filter_map(|name| name.split([':', '<']).next())
}

/// The identifiers outside comments and quoted strings, but for those of fields.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let (bytes, mut at) = (text.as_bytes(), 0);
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    std::iter::from_fn(move || {
        while let Some(byte) = bytes.get(at) {
            let start = at;
            at += 1;
            if is_word(byte) {
                at += bytes[at..].iter().take_while(|it| is_word(it)).count();
                if start == 0 || bytes[start - 1] != b'.' {
                    return Some(&text[start..at]);
                }
            } else if *byte == b'-' && bytes.get(at) == Some(&b'-') {
                at += bytes[at..].iter().take_while(|it| **it != b'\n').count();
            } else if *byte == b'"' {
                while let Some(byte) = bytes.get(at).filter(|it| !b"\"\n".contains(it)) {
                    at += if *byte == b'\\' { 2 } else { 1 };
                }
                at += 1;
            }
        }
        None
    })
}

fn recased(definition: &str, casing: Casing) -> String {
    let recase = |word: &str| {
        let verb = VERBS
            .iter()
            .find(|it| word.strip_suffix(' ') == Some(it.name(Casing::Pascal)));
        verb.map_or(word.to_owned(), |it| format!("{} ", it.name(casing)))
    };
    // Only tables of methods have these words on their own.
    let keys = definition.split_inclusive([' ', '\t']);
    match definition.contains("table.freeze({") {
        true => keys.map(recase).collect(),
        false => definition.to_owned(),
    }
}

fn promise_type() -> String {
    let lines = PROMISE_TYPES.lines().filter(is_code);
    let members = lines
        .skip_while(|line| !line.starts_with("export type Promise<"))
        .skip(1);
    let members: Vec<_> = members.take_while(|line| *line != "}").collect();
    let status = "\"Started\" | \"Resolved\" | \"Rejected\" | \"Cancelled\"";
    let members = (members.join("\n").replace("AnyPromise", "any"))
        .replace("Promise<", "Net__Promise<")
        .replace(" Status", &format!(" {status}"))
        .replace("(Status", &format!("({status}"));
    format!("type Net__Promise<T...> = {{\n{members}\n}}")
}
