//! What reading from a value, writing to it or letting go of it means for the model.

use conductor_project::Step;

use super::{
    GAME, Walk,
    value::{Condition, TableId, Value},
};
use crate::{FunctionId, Member};

impl<'a> Walk<'a> {
    /// The value goes somewhere that the walk does not follow.
    pub(super) fn escape(&mut self, value: Value<'a>) {
        match value {
            Value::Module(id) => self.require_mut(id).escapes = true,
            Value::Table(_) | Value::Receiver { .. } => self.reshape(value),
            Value::Nested(index) => self.model.member_paths[index].escapes = true,
            Value::Binder(index) => self.model.bindings[index].may_be_started = true,
            _ => self.inspect(value),
        }
    }

    /// The value is looked at and left as it is.
    pub(super) fn inspect(&mut self, value: Value<'a>) {
        if let Value::Member(id, name) = value {
            self.require_mut(id).reads.push(name.to_owned());
        }
    }

    /// The value may gain members of any name.
    pub(super) fn reshape(&mut self, value: Value<'a>) {
        match value {
            Value::Module(id) => self.require_mut(id).reshaped = true,
            Value::Receiver {
                table,
                member,
                is_self: false,
            } => self.tables[table.0].reshaping.push(member),
            Value::Table(table) | Value::Receiver { table, .. } => {
                self.tables[table.0].open = true;
                self.tables[table.0].loose = true;
                self.tables[table.0].open_on_load |= self.site.function == FunctionId::TOP;
            }
            _ => self.inspect(value),
        }
    }

    /// As [`Self::reshape`], where the code is seen doing it.
    pub(super) fn reshape_directly(&mut self, value: Value<'a>) {
        self.model.reshapes_foreign |= matches!(
            value,
            Value::Unknown | Value::Receiver { is_self: false, .. }
        );
        if let Value::Table(table) = value {
            // The function that does it may be one that the file calls while it loads.
            self.tables[table.0].open_on_load = true;
        }
        self.reshape(value);
    }

    /// The instance is cloned, reparented or renamed.
    pub(super) fn displace(&mut self, value: Value<'a>) {
        match value {
            Value::Instance(path) => self.model.moved.push(self.path(path)),
            Value::Each { under, .. } | Value::Inside(under) => {
                self.model.moved_from.push(self.path(under));
            }
            _ => {}
        }
    }

    pub(super) fn fill(&mut self, parent: Value<'a>) {
        if let Value::Instance(path) = parent {
            self.model.filled.push(self.path(path));
        }
    }

    pub(super) fn read_field(&mut self, base: Value<'a>, key: Value<'a>) -> Value<'a> {
        self.inspect(base);
        self.escape(key);
        match (base, key) {
            (Value::Instance(path), Value::Text("Parent")) => self.extend(path, Step::Parent),
            (Value::Instance(path), Value::Text(name)) => {
                self.extend(path, Step::Index(name.to_owned()))
            }
            (Value::Each { .. } | Value::Inside(_), Value::Text("Parent")) => Value::Unknown,
            (
                Value::Instance(under)
                | Value::Listing { under, .. }
                | Value::Each { under, .. }
                | Value::Inside(under),
                _,
            ) => Value::Inside(under),
            (Value::Binder(_), key) => {
                if !matches!(key, Value::Text(name) if name != "Start") {
                    self.escape(base);
                }
                Value::Unknown
            }
            (Value::Module(id), Value::Text(name)) => Value::Member(id, name),
            (Value::Registered(role, module), Value::Text(name)) => {
                Value::RegisteredMember(role, module, name)
            }
            (Value::Table(table), Value::Text(name))
            | (
                Value::Receiver {
                    table,
                    is_self: true,
                    ..
                },
                Value::Text(name),
            ) => Value::Field(table, name),
            (Value::Global(library, None), Value::Text(name)) => Value::Global(library, Some(name)),
            (Value::Table(table), _) if !self.tables[table.0].holds_module => Value::Fresh,
            // A named field of some table is a container, far more often than it is a module.
            (Value::Field(..) | Value::Member(..), _) | (_, Value::Text(_)) => Value::Fresh,
            _ => Value::Unknown,
        }
    }

    /// `at` is where the key is written.
    pub(super) fn write_field(
        &mut self,
        base: Value<'a>,
        key: Value<'a>,
        at: usize,
        value: Value<'a>,
    ) {
        if let (Value::Table(table), Value::Module(_)) = (base, value) {
            self.tables[table.0].holds_module = true;
        }
        // A metatable's `__index` is only ever read from.
        match (base, key) {
            (Value::Table(table), Value::Text("__index")) => {
                self.tables[table.0].index = Some(value)
            }
            (_, Value::Text("__index")) => {}
            _ => self.escape(value),
        }
        self.escape(key);
        let name = match key {
            Value::Text(name) => name,
            Value::Number => {
                if let Value::Table(table) = base {
                    self.tables[table.0].elements.push(value);
                }
                return;
            }
            _ => return self.reshape_directly(base),
        };
        self.note_event(base, name, at);
        if value == Value::KnitSignal {
            self.signals.push((name, at));
        }
        match name {
            "Parent" => {
                self.displace(base);
                self.fill(value);
            }
            "Name" => self.rename(base),
            _ => {}
        }
        match base {
            Value::Module(id) => self.require_mut(id).writes.push(name.to_owned()),
            Value::Table(table) => self.add_member(table, name, at, value),
            Value::Receiver { table, is_self, .. } => {
                self.add_member(table, name, at, value);
                if !is_self {
                    self.model.foreign_writes.push(name.to_owned());
                }
            }
            Value::Instance(_) => {}
            _ => self.model.foreign_writes.push(name.to_owned()),
        }
    }

    /// Under its new name, the instance is a child that the tree does not show.
    fn rename(&mut self, instance: Value<'a>) {
        let parent = match instance {
            Value::Instance(path) => self.extend(path, Step::Parent),
            Value::Each { under, .. } | Value::Inside(under) => Value::Instance(under),
            _ => return,
        };
        self.fill(parent);
    }

    fn add_member(&mut self, table: TableId, name: &'a str, at: usize, value: Value<'a>) {
        if let Value::Text(text) = value {
            self.tables[table.0].texts.push((name, text));
        }
        let is_data = matches!(
            value,
            Value::Nil | Value::Bool(_) | Value::Number | Value::Text(_) | Value::Table(_)
        );
        self.tables[table.0].members.push(Member {
            name: name.to_owned(),
            span: at..at + name.len(),
            may_be_function: !is_data,
            function: match value {
                Value::Function(id) => Some(id),
                _ => None,
            },
            // Only a function written in place has had its first parameter followed.
            reshapes_receiver: Some(value) != self.last_member_function.take(),
        });
    }

    /// The value as the condition of a branch.
    pub(super) fn test(&mut self, value: Value<'a>) -> Condition {
        self.inspect(value);
        match value {
            Value::Condition(condition) => condition,
            Value::Nil | Value::Bool(false) => !Condition::TRUE,
            Value::Bool(true) | Value::Text(_) | Value::Number => Condition::TRUE,
            Value::Instance(path) => match self.last_step(path) {
                Some((players, Step::Index(name), _))
                    if name == "LocalPlayer" && self.is_service(*players, "Players") =>
                {
                    !Condition::ON_SERVER
                }
                _ => Condition::UNKNOWN,
            },
            _ => Condition::UNKNOWN,
        }
    }

    pub(super) fn is_service(&self, path: super::PathId, service: &str) -> bool {
        matches!(
            self.last_step(path),
            Some((GAME, Step::Service(name) | Step::Index(name), _)) if name == service
        )
    }
}
