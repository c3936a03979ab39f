//! Binders, and whether the objects that a class makes can be destroyed.

use std::{collections::BTreeMap, ops::Range};

use super::{
    Walk,
    table::Table,
    value::{TableId, Value},
};
use crate::{Binding, BoundClass, FunctionId, RequireId};

impl<'a> Walk<'a> {
    pub(super) fn bind(
        &mut self,
        library: RequireId,
        class: Option<Value<'a>>,
        span: &Range<usize>,
    ) -> Value<'a> {
        let index = self.model.bindings.len();
        if let Some(Value::Table(table)) = class {
            self.bound_tables.push((index, table));
        }
        self.model.bindings.push(Binding {
            library,
            span: span.clone(),
            class: match class {
                Some(Value::Module(module)) => BoundClass::Module(module),
                _ => BoundClass::Unknown,
            },
            may_be_started: false,
            is_exported: false,
        });
        Value::Binder(index)
    }

    pub(super) fn set_metatable(&mut self, value: Value<'a>, metatable: Value<'a>) {
        if let Value::Table(table) = value {
            self.tables[table.0].metatable = Some(metatable);
        }
        self.without_loosening(value, Self::reshape_directly);
    }

    pub(super) fn note_result(&mut self, value: Value<'a>) {
        self.results.push((self.site.function, value));
        self.without_loosening(value, Self::escape);
    }

    fn without_loosening(&mut self, value: Value<'a>, effect: fn(&mut Self, Value<'a>)) {
        let Value::Table(table) = value else {
            return effect(self, value);
        };
        let loose = self.tables[table.0].loose;
        effect(self, value);
        self.tables[table.0].loose = loose;
    }

    /// `returned` is what the file's own body returns.
    pub(super) fn finish_bindings(&mut self, returned: &[Value<'a>]) {
        if let [Value::Binder(index)] = returned {
            self.model.bindings[*index].is_exported = true;
        }
        for (index, table) in std::mem::take(&mut self.bound_tables) {
            if let Some(function) = constructor(&self.tables[table.0]) {
                self.model.bindings[index].class = BoundClass::Local(function);
            }
        }
        let constructors = self.tables.iter().filter_map(constructor);
        let mut verdicts: BTreeMap<FunctionId, Option<bool>> =
            constructors.map(|it| (it, None)).collect();
        for (function, value) in &self.results {
            if let Some(verdict) = verdicts.get_mut(function) {
                let lacks = matches!(value, Value::Table(table) if self.lacks_destroy(*table));
                *verdict = Some(lacks && *verdict != Some(false));
            }
        }
        verdicts.retain(|_, verdict| *verdict == Some(true));
        self.model.indestructible = verdicts.into_keys().collect();
    }

    fn lacks_destroy(&self, object: TableId) -> bool {
        let has_destroy = |table: &Table| table.members.iter().any(|it| it.name == "Destroy");
        let object = &self.tables[object.0];
        let inherits = match object.metatable {
            None => false,
            Some(Value::Table(id)) => {
                let class = &self.tables[id.0];
                let is_plain = class.index.is_none_or(|index| index == Value::Table(id));
                has_destroy(class) || class.open_on_load || !is_plain
            }
            Some(_) => true,
        };
        !(object.loose || has_destroy(object) || inherits)
    }
}

fn constructor(class: &Table) -> Option<FunctionId> {
    class.members.iter().rfind(|it| it.name == "new")?.function
}
