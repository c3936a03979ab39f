//! The committed record of each version of the profile, with a save of each for the specs to migrate.
//!
//! `--fix` only ever adds to it: what old saves still fit, or a version for a new migration.

use std::collections::BTreeMap;

use conductor_diagnostic::{Diagnostic, Location};
use conductor_model::{ProfileField, Shape};
use conductor_project::{Game, config::read_settings, paths};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::generated::Generated;

const FILE: &str = "ProfileHistory.json";

#[derive(Default, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Record {
    versions: Vec<Version>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Version {
    version: u32,
    fields: BTreeMap<String, Shape>,
    /// The first is made up, with every field. If fields were added since the version began, the
    /// second is the first as it was then. A game may add real ones.
    saves: Vec<Map<String, Value>>,
}

/// A reason why saves that exist would not open as they should.
pub enum Break {
    /// The record itself is gone, or cannot be read.
    Unrecorded(String),
    MigrationRemoved {
        recorded: u32,
    },
    Removed(Vec<String>),
    /// `field` is an index into the template's.
    Retyped {
        field: usize,
        old: Shape,
    },
}

pub struct History {
    pub file: String,
    /// How many migrations the game has.
    pub version: u32,
    pub breaks: Vec<Break>,
    /// The fields that it has no entry for, as indexes into the template's.
    pub added: Vec<usize>,
    /// What it should become. There is none while anything breaks.
    pub update: Option<Generated>,
}

impl History {
    pub fn new(
        game: &Game,
        folder: &str,
        fields: &[ProfileField],
        version: u32,
        is_first_time: bool,
    ) -> Result<Self, Box<Diagnostic>> {
        let file = paths::join(folder, FILE);
        let text = read_settings(&game.root.join(&file), &file)?;
        let record = match text.as_deref().map(serde_json::from_str::<Record>) {
            Some(parsed) => parsed.map_err(|error| format!("cannot be read: {error}")),
            None if is_first_time => Ok(Record::default()),
            None => Err("is missing".to_owned()),
        };
        let mut this = Self {
            file,
            version,
            breaks: Vec::new(),
            added: Vec::new(),
            update: None,
        };
        let old = match record {
            Ok(record) => record,
            Err(why) => {
                this.breaks.push(Break::Unrecorded(why));
                return Ok(this);
            }
        };
        let mut new = old.clone();
        match new.versions.last() {
            Some(last) if last.version > version => {
                this.breaks.push(Break::MigrationRemoved {
                    recorded: last.version,
                });
            }
            Some(last) if last.version == version => {}
            _ => new.versions.push(Version {
                version,
                fields: BTreeMap::new(),
                saves: Vec::new(),
            }),
        }
        if let (Some(last), []) = (new.versions.last_mut(), &this.breaks[..]) {
            this.compare(last, fields);
        }
        if this.breaks.is_empty() && new != old {
            let json = serde_json::to_string_pretty(&new).expect("it is plain data") + "\n";
            this.update = Some(Generated::new(game, this.file.clone(), "", json)?);
        }
        Ok(this)
    }

    pub fn location(&self) -> Location {
        Location::file(&self.file)
    }

    /// Notes how the template differs from `last`, and makes that the same as the template.
    fn compare(&mut self, last: &mut Version, fields: &[ProfileField]) {
        let mut recorded = std::mem::take(&mut last.fields);
        let earliest = last.saves.first().cloned();
        last.saves.resize_with(last.saves.len().max(1), Map::new);
        for (index, field) in fields.iter().enumerate() {
            // A saved setting that is out of its bounds gets its default, so bounds may change.
            let shape = match &field.shape {
                Shape::Range { .. } => Shape::Number,
                Shape::Text(_) => Shape::String,
                other => other.clone(),
            };
            let old = recorded.remove(&field.name());
            if old.is_none() || earliest.is_none() {
                // A string is often an id, which a migration looks up.
                let text = field.default_text.as_deref().unwrap_or("text");
                place(&mut last.saves[0], &field.path, sample(&field.shape, text));
            }
            // A field that is nil in a save gets its default too.
            let opens = |it: &Shape| *it == Shape::Nil || it.fits(&shape);
            match old {
                Some(old) if old.members().iter().all(opens) => {}
                Some(old) => self.breaks.push(Break::Retyped { field: index, old }),
                None => self.added.push(index),
            }
            last.fields.insert(field.name(), shape);
        }
        if !self.added.is_empty() && last.saves.len() == 1 {
            last.saves.extend(earliest);
        }
        if !recorded.is_empty() {
            self.breaks
                .push(Break::Removed(recorded.into_keys().collect()));
        }
    }
}

fn place(save: &mut Map<String, Value>, path: &[String], value: Value) {
    match path {
        [] => {}
        [key] => drop(save.insert(key.clone(), value)),
        [key, rest @ ..] => {
            if let Value::Object(group) = save.entry(key).or_insert(json!({})) {
                place(group, rest, value);
            }
        }
    }
}

/// A value with something in every part of it.
fn sample(shape: &Shape, text: &str) -> Value {
    let sample = |it: &Shape| sample(it, text);
    match shape {
        Shape::Number | Shape::Any => json!(7),
        Shape::String => json!(text),
        Shape::Boolean => json!(true),
        Shape::Nil => Value::Null,
        Shape::Literal(value) => json!(value),
        Shape::Range { max, is_whole, .. } => json!(if *is_whole { max.floor() } else { *max }),
        Shape::Text(_) => json!(""),
        Shape::Union(members) => members
            .iter()
            .map(sample)
            .find(|it| !it.is_null())
            .unwrap_or_default(),
        Shape::List(item) => json!([sample(item)]),
        Shape::Map(item) => json!({ "1": sample(item) }),
        Shape::Record(keys) => keys
            .iter()
            .map(|(key, it)| (key.clone(), sample(it)))
            .collect(),
    }
}
