//! What a player shows and what is saved for them, as flat lists that can be compared.

use std::collections::BTreeMap;

use conductor_engine::{Belonging, Datum, Entry, StoreId};
use serde_json::Value as Json;

use crate::cast::{User, is_personal};

/// By path, such as `Player.leaderstats.Coins.Value` or `Saves/<id>.Coins`. A truth is 0 or 1.
pub type Facts = BTreeMap<String, Datum>;

/// Ends the path of a list's length.
pub const LENGTH: &str = " (length)";

pub const PURCHASE: &str = "<purchase>";
const GUID: &str = "<guid>";
const TIME: &str = "<time>";

/// Unix times, in seconds, from just before the engine's clock starts.
const TIMES: std::ops::Range<f64> = 1.76e9..1.8e9;

/// An absent fact counts 0, and a text 1.
pub fn amount(facts: &Facts, path: &str) -> f64 {
    match facts.get(path) {
        None => 0.0,
        Some(Datum::Number(number)) => *number,
        Some(Datum::Text(text)) => f64::from(u8::from(!text.is_empty())),
    }
}

pub fn is_number(facts: &Facts, path: &str) -> bool {
    matches!(facts.get(path), Some(Datum::Number(_)))
}

pub fn show(datum: Option<&Datum>) -> String {
    match datum {
        None => "nothing".to_owned(),
        Some(Datum::Number(number)) => ((number * 100.0).round() / 100.0).to_string(),
        Some(Datum::Text(text)) => format!("{:?}", text.chars().take(40).collect::<String>()),
    }
}

pub fn path_of(user: User, belonging: &Belonging) -> String {
    mask(user, &belonging.path)
}

pub fn shown(user: User, belongings: &[Belonging]) -> Facts {
    let mut facts = Facts::new();
    for belonging in belongings {
        let path = path_of(user, belonging);
        if belonging.is_instance || !facts.contains_key(&path) {
            add(&mut facts, path, steady(user, belonging.datum.clone()));
        }
    }
    facts
}

/// How the paths of a key's facts begin.
pub fn record_name(user: User, store: &StoreId, key: &str) -> String {
    let kind = if store.is_ordered { " (ordered)" } else { "" };
    let name = match &*store.scope {
        "global" => format!("{}{kind}/{key}", store.name),
        scope => format!("{}{kind}/{scope}/{key}", store.name),
    };
    mask(user, &name)
}

/// Adds those of the entry's facts that are the user's, by their key or by their place in it.
pub fn add_saved(facts: &mut Facts, user: User, entry: &Entry) {
    let name = record_name(user, &entry.store, &entry.key);
    let parts = [(&entry.json, ""), (&entry.metadata, " (metadata)")];
    for (text, suffix) in parts {
        let json = text.as_ref().and_then(|it| serde_json::from_str(it).ok());
        let mut leaf = |path: &str, leaf: &mut Json| {
            let datum = match leaf {
                Json::Bool(truth) => Datum::Number(u8::from(*truth).into()),
                Json::String(text) => Datum::Text(text.clone()),
                other => Datum::Number(other.as_f64().unwrap_or_default()),
            };
            if is_personal(path) {
                add(facts, path.to_owned(), steady(user, datum));
            }
        };
        if let Some(mut json) = json {
            walk(user, &mut json, &format!("{name}{suffix}"), true, &mut leaf);
        }
    }
}

/// The entry, with so much added to each number for which `raise` gives an amount.
pub fn raised(user: User, entry: &Entry, raise: impl Fn(&str) -> Option<u32>) -> Entry {
    let json = entry.json.as_ref().map(|text| serde_json::from_str(text));
    let Some(Ok(mut json)) = json else {
        return entry.clone();
    };
    let name = record_name(user, &entry.store, &entry.key);
    walk(user, &mut json, &name, true, &mut |path, leaf| match (
        raise(path),
        leaf.as_u64(),
        leaf.as_f64(),
    ) {
        (Some(more), Some(whole), _) => *leaf = whole.saturating_add(more.into()).into(),
        (Some(more), _, Some(number)) => *leaf = (number + f64::from(more)).into(),
        _ => {}
    });
    Entry {
        json: Some(json.to_string()),
        ..entry.clone()
    }
}

/// Facts whose paths differ only in an id add up.
fn add(facts: &mut Facts, path: String, datum: Datum) {
    let is_repeat = facts.contains_key(&path);
    let total = amount(facts, &path);
    facts.insert(path.clone(), datum);
    if is_repeat {
        facts.insert(path.clone(), Datum::Number(total + amount(facts, &path)));
    }
}

/// Hides what differs from run to run by its nature.
fn steady(user: User, datum: Datum) -> Datum {
    match datum {
        Datum::Number(it) if TIMES.contains(&it) || TIMES.contains(&(it / 1000.0)) => {
            Datum::Text(TIME.to_owned())
        }
        Datum::Number(it) if it == user.id() as f64 => Datum::Text(user.anonymise(&it.to_string())),
        Datum::Text(text) => Datum::Text(mask(user, &text)),
        number => number,
    }
}

fn mask(user: User, text: &str) -> String {
    if !text.bytes().any(|it| it.is_ascii_digit()) {
        return text.to_owned();
    }
    let (text, mut out) = (user.anonymise(text), String::new());
    let mut rest = text.as_str();
    let is_hex = |text: &str| text.bytes().all(|it| it.is_ascii_hexdigit());
    let is_guid = |text: &str| {
        text.split('-')
            .map(|it| (it.len(), is_hex(it)))
            .eq(GUID_PARTS)
    };
    while let Some(first) = rest.chars().next() {
        let (piece, length) = match first.is_ascii_hexdigit() {
            true if rest.get(..36).is_some_and(is_guid) => (GUID, 36),
            true if rest.get(..32).is_some_and(is_hex) => (PURCHASE, 32),
            _ => (&rest[..first.len_utf8()], first.len_utf8()),
        };
        out += piece;
        rest = &rest[length..];
    }
    out
}

const GUID_PARTS: [(usize, bool); 5] = [(8, true), (4, true), (4, true), (4, true), (12, true)];

/// Visits each value, also inside the texts in which games pack their data.
fn walk(
    user: User,
    json: &mut Json,
    path: &str,
    is_root: bool,
    leaf: &mut dyn FnMut(&str, &mut Json),
) {
    match json {
        Json::Null => {}
        Json::Object(fields) => {
            for (name, value) in fields {
                walk(
                    user,
                    value,
                    &format!("{path}.{}", mask(user, name)),
                    false,
                    leaf,
                );
            }
        }
        Json::Array(items) => {
            leaf(&format!("{path}{LENGTH}"), &mut items.len().into());
            for (item, index) in items.iter_mut().zip(1..) {
                walk(user, item, &format!("{path}[{index}]"), false, leaf);
            }
        }
        Json::String(text) => match serde_json::from_str::<Json>(text) {
            Ok(mut inner) if inner.is_object() || inner.is_array() => {
                walk(user, &mut inner, path, false, leaf);
                *text = inner.to_string();
            }
            _ if is_root && is_delimited(text) => *text = walk_numbers(text, path, leaf),
            _ => leaf(path, json),
        },
        _ => leaf(path, json),
    }
}

/// Such as `120` or `coins=120;level=3`, and not a GUID, a date or base64.
fn is_delimited(text: &str) -> bool {
    let is_mixed = |word: &str| word.contains(char::is_numeric) && word.parse::<u64>().is_err();
    text.contains(char::is_numeric) && !text.split([',', ';', '|', ':', '=', ' ']).any(is_mixed)
}

fn walk_numbers(text: &str, path: &str, leaf: &mut dyn FnMut(&str, &mut Json)) -> String {
    let runs = (text.as_bytes()).chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let mut count = 0;
    let rewrite = |run: std::borrow::Cow<str>| match run.parse::<u64>() {
        Ok(number) => {
            let mut json = number.into();
            count += 1;
            leaf(&format!("{path}[{count}]"), &mut json);
            json.to_string()
        }
        Err(_) => run.into_owned(),
    };
    runs.map(String::from_utf8_lossy).map(rewrite).collect()
}
