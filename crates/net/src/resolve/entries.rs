//! The values of options, and of the keys of events and functions.

use conductor_diagnostic::nearest;

use super::{Resolver, every};
use crate::{
    model::TypeId,
    syntax::ast::{Entry, Value, Word},
};

/// A day. A longer wait is a mistake in the unit.
const LONGEST_TIMEOUT: f64 = 86_400.0;

impl Resolver<'_> {
    pub fn unknown_key(&mut self, key: &Word, what: &str, known: &[&str]) -> Option<()> {
        self.report(|source| {
            let help = match nearest(&key.text, known.iter().copied()) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("choose from {}", known.join(", ")),
            };
            source.error(
                &key.span,
                format!("there is no {what} `{}`", key.text),
                help,
            )
        })
    }

    fn wrong_value<T>(&mut self, entry: &Entry, help: impl Into<String>) -> Option<T> {
        match entry.value {
            Value::Broken => None,
            _ => self.refuse(
                &entry.span,
                format!("`{}` cannot have this value", entry.key.text),
                help,
            ),
        }
    }

    pub fn choice<T: Copy>(&mut self, entry: &Entry, choices: &[(&str, T)]) -> Option<T> {
        let chosen = choices
            .iter()
            .find(|(name, _)| entry.value.word() == Some(name));
        chosen.map(|it| it.1).or_else(|| {
            let names: Vec<&str> = choices.iter().map(|it| it.0).collect();
            let quotes = if matches!(entry.value, Value::Text(_)) {
                ", without quotes"
            } else {
                ""
            };
            self.wrong_value(entry, format!("write one of {}{quotes}", names.join(", ")))
        })
    }

    pub fn boolean(&mut self, entry: &Entry) -> Option<bool> {
        self.choice(entry, &[("true", true), ("false", false)])
    }

    pub fn text(&mut self, entry: &Entry) -> Option<String> {
        match &entry.value {
            Value::Text(text) => Some(text.to_string()),
            _ => self.wrong_value(entry, "write a string in quotes"),
        }
    }

    pub fn rate(&mut self, entry: &Entry) -> Option<u32> {
        match entry.value {
            Value::Number(rate) if rate >= 1.0 && f64::from(rate as u32) == rate => {
                Some(rate as u32)
            }
            _ => self.wrong_value(
                entry,
                format!("write a whole number from 1 to {}", u32::MAX),
            ),
        }
    }

    pub fn seconds(&mut self, entry: &Entry) -> Option<f64> {
        match entry.value {
            Value::Number(seconds) if seconds > 0.0 && seconds <= LONGEST_TIMEOUT => Some(seconds),
            _ => self.wrong_value(
                entry,
                format!("write a number of seconds, above 0 and at most {LONGEST_TIMEOUT}"),
            ),
        }
    }

    pub fn payload(&mut self, entry: &Entry) -> Option<Vec<TypeId>> {
        match &entry.value {
            Value::Type(ty) => Some(vec![self.ty(ty)?]),
            Value::Tuple(types) => every(types.iter().map(|ty| self.ty(ty))),
            _ => self.wrong_value(entry, "write a type, or several in parentheses"),
        }
    }
}
