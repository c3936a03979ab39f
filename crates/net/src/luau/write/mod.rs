//! Writers. Each method emits the statements that check a value and write it.
//!
//! The variables are the `box`, its buffer `out` with `room` bytes, and `at`, where the next tail or
//! block begins. Side values go into `list`, of which `filled` slots are taken.

mod collections;
mod enums;
mod leaves;
mod stores;

use std::fmt::Display;

use super::{
    code::{Code, Spot, index, quoted},
    rules::scopes,
    shared::Shared,
};
use crate::{
    layout::{Content, Dialect, Entry, Part, Record, Shape},
    model::Number,
};

#[derive(Clone, Copy)]
pub struct Policy {
    pub dialect: Dialect,
    /// What the server would refuse is a bad value too.
    pub from_client: bool,
    /// Lengths and enum members are checked either way.
    pub validates: bool,
}

pub struct Writer<'a> {
    pub code: Code,
    shared: &'a mut Shared,
    policy: Policy,
    /// An expression for the name of the event or export.
    subject: String,
    stores: Vec<stores::Store>,
}

/// The name of a value in an error: a Luau format, and the variables that fill it.
#[derive(Clone, Default)]
pub struct Path {
    format: String,
    indexes: Vec<String>,
}

impl Path {
    pub fn new(name: &str) -> Self {
        Self::default().field(name)
    }

    fn field(&self, name: &str) -> Self {
        let step = match self.format.is_empty() {
            true => name.to_owned(),
            false => index("", name),
        };
        self.then(&step.replace('%', "%%"))
    }

    fn then(&self, step: &str) -> Self {
        let mut path = self.clone();
        path.format.push_str(step);
        path
    }

    fn item(&self, index: &str) -> Self {
        let mut path = self.then("[%*]");
        path.indexes.push(index.to_owned());
        path
    }

    /// For a function that does not have the variables.
    fn without_indexes(&self) -> Self {
        Self::default().then(&self.format.replace("[%*]", "[]"))
    }
}

impl<'a> Writer<'a> {
    pub fn new(shared: &'a mut Shared, policy: Policy, subject: String) -> Self {
        Self {
            code: Code::default(),
            shared,
            policy,
            subject,
            stores: Vec::new(),
        }
    }

    /// A message whose arguments are variables of the fields' names. `head` must have room for it.
    pub fn arguments(&mut self, id: &[u8], part: &Part, head: &Spot) {
        let Shape::Record(record) = &part.shape else {
            unreachable!("arguments are laid out as a record");
        };
        for (byte, offset) in id.iter().zip(0..) {
            self.store_whole(Number::U8, &head.after(offset), &byte.to_string());
        }
        self.entries(record, None, &head.after(id.len() as u64), &Path::default());
        self.flush();
    }

    pub fn block(&mut self, part: &Part, value: &str, path: &Path) {
        let head = self.reserve(part.head);
        self.part(part, value, &head, path);
        self.flush();
    }

    /// Steps over some bytes, with room made for them, and returns where they begin.
    pub fn reserve(&mut self, bytes: impl Display) -> Spot {
        let bytes = bytes.to_string();
        if bytes == "0" {
            return Spot::at("at");
        }
        let head = self.code.local("head", "at");
        self.code.line(format!("at += {bytes}"));
        self.code.when("at > room", "out, room = grow(box, at)");
        Spot::at(head)
    }

    fn part(&mut self, part: &Part, value: &str, spot: &Spot, path: &Path) {
        if !part.is_outlined() {
            return self.inline(part, value, spot, path);
        }
        let (function, is_new) = self.shared.function("write", part);
        let (cursors, declared) = match part.has_slots() {
            true => ("at, filled", "at: number, filled: number"),
            false => ("at", "at: number"),
        };
        if is_new {
            let mut inner = Writer::new(self.shared, self.policy, "name".to_owned());
            inner.code.open(format!(
                "function(box: Net__Box, name: string, value: any, head: number, {declared}): ...any"
            ));
            inner
                .code
                .line("local out: buffer, room: number = box.bytes, box.room");
            if part.has_slots() {
                inner.code.line("local list = box.side");
            }
            let path = part
                .name
                .as_deref()
                .map_or_else(|| path.without_indexes(), Path::new);
            inner.inline(part, "value", &Spot::at("head"), &path);
            inner.flush();
            inner.code.line(format!("return {cursors}"));
            inner.code.close();
            let text = inner.code.finish();
            self.shared.define(&function, &text);
        }
        let subject = &self.subject;
        let call = format!("{cursors} = {function}(box, {subject}, {value}, {spot}, {cursors})");
        self.code.line(call);
        self.code.line("out, room = box.bytes, box.room");
    }

    fn inline(&mut self, part: &Part, value: &str, spot: &Spot, path: &Path) {
        match &part.shape {
            Shape::Boolean => {
                let flags = self.code.local("flag", 0);
                self.flag(&flags, 0, value, false, path);
                self.store_whole(Number::U8, spot, &flags);
            }
            Shape::Number(scalar) => self.number(*scalar, value, spot, path),
            Shape::Text { count, utf8 } => self.text(*count, *utf8, value, spot, path),
            Shape::Buffer(count) => self.buffer(*count, value, spot, path),
            Shape::Vector(scalar) => self.vector(*scalar, value, spot, path),
            Shape::CFrame { position, rotation } => {
                self.cframe(*position, *rotation, value, spot, path)
            }
            Shape::Color3 => self.color(value, spot, path),
            Shape::BrickColor => {
                self.expect_type(value, "BrickColor", path);
                self.store(Number::U16, spot, &format!("{value}.Number"));
            }
            Shape::DateTime { in_millis } => {
                let unit = if *in_millis { "Millis" } else { "" };
                self.expect_type(value, "DateTime", path);
                self.store(Number::F64, spot, &format!("{value}.UnixTimestamp{unit}"));
            }
            Shape::Instance { class, optional } => {
                self.instance(class.as_deref(), *optional, value, path)
            }
            Shape::Unknown => self.unknown(value, path),
            Shape::Optional(inner) => {
                self.store_whole(
                    Number::U8,
                    spot,
                    &format!("(if {value} == nil then 0 else 1)"),
                );
                self.code.open(format!("if {value} ~= nil then"));
                self.scope(|writer| writer.block(inner, value, path));
                self.code.close();
            }
            Shape::Array(count, item) => self.array(*count, item, value, spot, path),
            Shape::Booleans(count) => self.booleans(*count, value, spot, path),
            Shape::Map(count, key, item) => self.map(*count, [key, item], value, spot, path),
            Shape::Enum(format, members) => {
                let index = self.member(part, members, value, path, |_, _| {});
                self.store_whole(*format, spot, &index);
            }
            Shape::Tagged {
                index,
                tag,
                variants,
            } => {
                self.expect_type(value, "table", path);
                let names = variants.iter().map(|it| it.0.clone()).collect();
                let name = self.code.local(tag, super::code::index(value, tag));
                let variant = self.member(part, &names, &name, &path.field(tag), |writer, it| {
                    writer.scope(|writer| writer.block(&variants[it].1, value, path));
                });
                self.store_whole(*index, spot, &variant);
            }
            Shape::Record(record) => {
                if record.tag.is_none() {
                    self.expect_type(value, "table", path);
                }
                self.entries(record, Some(value), spot, path);
            }
            Shape::Apart(inner) => self.block(inner, value, path),
        }
    }

    /// Without a table, each field is a variable.
    fn entries(&mut self, record: &Record, table: Option<&str>, spot: &Spot, path: &Path) {
        let runs = scopes(&record.entries);
        let write = |writer: &mut Self, entries: &[Entry]| {
            for Entry { offset, content } in entries {
                let spot = spot.after(*offset);
                match content {
                    Content::Field(name, part) => {
                        let value = writer.field(table, name);
                        writer.part(part, &value, &spot, &path.field(name));
                    }
                    Content::Flags(format, names) => {
                        let flags = writer.code.local("flags", 0);
                        for (name, bit) in names.iter().zip(0..) {
                            let value = writer.field(table, name);
                            writer.flag(&flags, bit, &value, record.is_set, &path.field(name));
                        }
                        writer.store_whole(*format, &spot, &flags);
                    }
                }
            }
        };
        if let [entries] = runs[..] {
            return write(self, entries);
        }
        for entries in runs {
            self.code.open("do");
            self.scope(|writer| write(writer, entries));
            self.code.close();
        }
    }

    fn field(&mut self, table: Option<&str>, name: &str) -> String {
        match table {
            Some(table) => self.code.typed_local(name, "any", index(table, name)),
            None => name.to_owned(),
        }
    }

    fn flag(&mut self, flags: &str, bit: u32, value: &str, may_lack: bool, path: &Path) {
        let is_strict = self.policy.validates || may_lack;
        let test = if is_strict { " == true" } else { "" };
        self.code.open(format!("if {value}{test} then"));
        self.code.line(format!("{flags} += {}", 1u64 << bit));
        if self.policy.validates {
            let test = if may_lack { "" } else { " ~= false" };
            self.code.turn(format!("elseif {value}{test} then"));
            let statement = self.invalid(value, "a boolean", path);
            self.code.line(statement);
        }
        self.code.close();
    }

    /// The statement that raises.
    fn invalid(&self, value: &str, expected: &str, path: &Path) -> String {
        let (expected, field) = (quoted(expected), quoted(&format!("%*: {}", path.format)));
        let indexes: String = path.indexes.iter().flat_map(|it| [", ", it]).collect();
        format!(
            "return invalid({value}, {expected}, {field}, {}{indexes})",
            self.subject
        )
    }

    fn raise_if(&mut self, condition: impl Display, value: &str, expected: &str, path: &Path) {
        let statement = self.invalid(value, expected, path);
        self.code.when(condition, statement);
    }

    fn expect_type(&mut self, value: &str, name: &str, path: &Path) {
        if self.policy.validates {
            let function = if name.starts_with(char::is_uppercase) {
                "typeof"
            } else {
                "type"
            };
            let condition = format!("{function}({value}) ~= \"{name}\"");
            self.raise_if(condition, value, &format!("a {name}"), path);
        }
    }
}
