//! Tables of a product's or a pass's ids, by environment.

use full_moon::ast::{Expression, Field};

use super::Walk;
use crate::syntax::{name_of, span_of};

impl Walk<'_> {
    pub(super) fn note_ids(&mut self, field: &Field) {
        let Field::NameKey {
            key,
            value: Expression::TableConstructor(table),
            ..
        } = field
        else {
            return;
        };
        if name_of(key) == "ids" {
            let keys = table.fields().iter().filter_map(|it| match it {
                Field::NameKey { key, .. } => Some((name_of(key).to_owned(), span_of(key))),
                _ => None,
            });
            self.model.id_tables.push(keys.collect());
        }
    }
}
