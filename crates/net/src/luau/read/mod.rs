//! Readers. Each method emits the statements that check a part, and returns its value as an
//! expression that stays valid to the end of the scope.
//!
//! The variables are `input`, its `size`, and `at`, where the next tail or block begins.

mod collections;
mod leaves;

use std::{fmt::Display, sync::Arc};

use super::{
    code::{Code, Spot, index, key, quoted, table},
    rules::scopes,
    shared::Shared,
};
use crate::layout::{Content, Dialect, Entry, Part, Record, Shape};

pub struct Reader<'a> {
    pub code: Code,
    shared: &'a mut Shared,
    dialect: Dialect,
    from_client: bool,
    /// Some statement may set `fault`.
    pub may_refuse: bool,
}

/// The name of a value in a cause of refusal, and the start of its variables' names.
#[derive(Clone)]
pub struct Path {
    text: String,
    hint: String,
}

impl Path {
    pub fn new(name: &str) -> Self {
        let (text, hint) = (name.to_owned(), name.to_owned());
        Self { text, hint }
    }

    fn field(&self, name: &str) -> Self {
        match self.text.is_empty() {
            true => Self::new(name),
            false => self.then(&index("", name), name),
        }
    }

    fn then(&self, step: &str, hint: &str) -> Self {
        let (text, hint) = (format!("{}{step}", self.text), hint.to_owned());
        Self { text, hint }
    }
}

impl<'a> Reader<'a> {
    pub fn new(shared: &'a mut Shared, dialect: Dialect, from_client: bool) -> Self {
        Self {
            code: Code::default(),
            shared,
            dialect,
            from_client,
            may_refuse: false,
        }
    }

    /// The values of a message, in the order of `names`.
    pub fn arguments(&mut self, part: &Part, names: &[String]) -> Vec<String> {
        let Shape::Record(record) = &part.shape else {
            unreachable!("arguments are laid out as a record");
        };
        let path = Path::new("");
        let mut ends = Vec::new();
        field_ends(&record.entries, 0, &path, &mut ends);
        let head = self.head(part.head, Some(ends));
        let runs = scopes(&record.entries);
        if let [entries] = runs[..] {
            let values = self.entries(entries, &head, &path);
            let value_of = |name: &String| values.iter().find(|it| *it.0 == **name);
            let values = names.iter().filter_map(value_of);
            return values.map(|it| it.1.clone()).collect();
        }
        for name in names {
            self.code.line(format!("local {name}: any"));
        }
        self.assign(&runs, &head, &path, str::to_owned);
        names.to_vec()
    }

    pub fn block(&mut self, part: &Part, path: &Path) -> String {
        let mut ends = Vec::new();
        part_ends(part, 0, path, &mut ends);
        let head = self.head(part.head, Some(ends));
        self.part(part, &head, path)
    }

    /// Steps over a head. With the ends of its fields, checks that it is there.
    fn head(&mut self, bytes: u64, ends: Option<Vec<(u64, String)>>) -> Spot {
        if bytes == 0 {
            return Spot::at("at");
        }
        let head = self.code.local("head", "at");
        self.code.line(format!("at += {bytes}"));
        let cause = match ends.as_deref() {
            None => return Spot::at(head),
            Some([(_, field)]) => quoted(&format!("the data ends inside {field}")),
            Some(ends) => {
                let lines = ends.iter().map(|(end, field)| format!("{end} {field}"));
                let fields = quoted(&lines.collect::<Vec<_>>().join("\n"));
                format!("endsInside(size - {head}, {fields})")
            }
        };
        let statement = self.stop_with(&cause);
        self.code.when("at > size", statement);
        Spot::at(head)
    }

    fn part(&mut self, part: &Part, spot: &Spot, path: &Path) -> String {
        if !part.is_outlined() {
            return self.inline(part, spot, path);
        }
        let (function, is_new) = self.shared.function("read", part);
        if is_new {
            let mut inner = Reader::new(self.shared, self.dialect, self.from_client);
            let signature =
                "function(input: buffer, head: number, at: number, size: number): ...any";
            inner.code.open(signature);
            let path = part.name.as_deref().map_or(path.clone(), Path::new);
            let value = inner.inline(part, &Spot::at("head"), &path);
            inner.code.line(format!("return {value}, at"));
            inner.code.close();
            let text = inner.code.finish();
            self.shared.define(&function, &text);
        }
        let value = self.code.typed_local(&path.hint, "any", "nil");
        let call = format!("{value}, at = {function}(input, {spot}, at, size)");
        self.code.line(call);
        self.code.when("not at", "return");
        self.may_refuse = true;
        value
    }

    fn inline(&mut self, part: &Part, spot: &Spot, path: &Path) -> String {
        match &part.shape {
            Shape::Boolean => format!("buffer.readu8(input, {spot}) == 1"),
            Shape::Number(scalar) => self.number(*scalar, spot, path),
            Shape::Text { count, utf8 } => self.text(*count, *utf8, spot, path),
            Shape::Buffer(count) => self.bytes(*count, "readBuffer", spot, path),
            Shape::Vector(scalar) => self.vector(*scalar, spot, path),
            Shape::CFrame { position, rotation } => self.cframe(*position, *rotation, spot, path),
            Shape::Color3 => {
                let channels =
                    [0, 1, 2].map(|it| format!("buffer.readu8(input, {})", spot.after(it)));
                format!("Color3.fromRGB({})", channels.join(", "))
            }
            Shape::BrickColor => format!("BrickColor.new(buffer.readu16(input, {spot}))"),
            Shape::DateTime { in_millis } => self.date(*in_millis, spot, path),
            Shape::Instance { class, optional } => self.instance(class.as_deref(), *optional, path),
            Shape::Unknown if self.from_client => {
                self.may_refuse = true;
                let call = format!("takeUnknown({})", quoted(&path.text));
                self.code.local(&path.hint, call)
            }
            Shape::Unknown => self.slot(path),
            Shape::Optional(inner) => {
                let value = self.code.typed_local(&path.hint, "any", "nil");
                let condition = format!("if buffer.readu8(input, {spot}) == 1 then");
                self.code.open(condition);
                let inner = self.block(inner, path);
                self.code.line(format!("{value} = {inner}"));
                self.code.close();
                value
            }
            Shape::Array(count, item) => self.array(*count, item, spot, path),
            Shape::Booleans(count) => self.booleans(*count, spot, path),
            Shape::Map(count, key, value) => self.map(*count, key, value, spot, path),
            Shape::Enum(format, members) => {
                let members = self.shared.members(part, members, false);
                let member = format!("{members}[{} + 1]", leaves::load(*format, spot));
                let value = self.code.local(&path.hint, member);
                self.refuse_if(format!("not {value}"), path, "is no member of its enum");
                value
            }
            Shape::Tagged {
                index, variants, ..
            } => self.tagged(*index, variants, spot, path),
            Shape::Record(record) => self.record(record, spot, path),
            Shape::Apart(inner) => self.block(inner, path),
        }
    }

    fn record(&mut self, record: &Record, spot: &Spot, path: &Path) -> String {
        let tag = record.tag.iter();
        let mut fields: Vec<_> = tag.map(|(tag, name)| (tag.clone(), quoted(name))).collect();
        let runs = scopes(&record.entries);
        if let [entries] = runs[..] {
            fields.extend(self.entries(entries, spot, path));
        }
        let fields = fields
            .iter()
            .map(|(name, value)| format!("{} = {value}", key(name)));
        let constructor = table(&fields.collect::<Vec<_>>());
        if runs.len() == 1 {
            return constructor;
        }
        let value = self.code.typed_local(&path.hint, "any", constructor);
        self.assign(&runs, spot, path, |name| index(&value, name));
        value
    }

    /// Reads each run of entries in a scope of its own.
    fn assign(
        &mut self,
        runs: &[&[Entry]],
        spot: &Spot,
        path: &Path,
        place: impl Fn(&str) -> String,
    ) {
        for entries in runs {
            self.code.open("do");
            for (name, value) in self.entries(entries, spot, path) {
                self.code.line(format!("{} = {value}", place(&name)));
            }
            self.code.close();
        }
    }

    fn entries(&mut self, entries: &[Entry], spot: &Spot, path: &Path) -> Vec<(Arc<str>, String)> {
        let mut values = Vec::new();
        for Entry { offset, content } in entries {
            let spot = spot.after(*offset);
            match content {
                Content::Field(name, part) => {
                    values.push((name.clone(), self.part(part, &spot, &path.field(name))));
                }
                Content::Flags(format, names) => {
                    let flags = self.code.local("flags", leaves::load(*format, &spot));
                    values.extend(names.iter().zip(0..).map(|(name, bit)| {
                        (
                            name.clone(),
                            format!("bit32.btest({flags}, {})", 1u64 << bit),
                        )
                    }));
                }
            }
        }
        values
    }

    /// The statement that gives up on the rest of the input.
    fn stop_with(&self, cause: &str) -> String {
        match self.dialect {
            Dialect::Wire => format!("return stop({cause})"),
            Dialect::Stored => format!("return raise(\"Cannot read the buffer: %*\", {cause})"),
        }
    }

    fn stop_if(&mut self, condition: impl Display, cause: &str) {
        let statement = self.stop_with(&quoted(cause));
        self.code.when(condition, statement);
    }

    /// The statement that refuses the message, and leaves those after it to be read.
    fn refusal(&mut self, path: &Path, problem: &str) -> String {
        self.may_refuse = true;
        let cause = quoted(&format!("{} {problem}", path.text));
        match self.dialect {
            Dialect::Wire => format!("fault = {cause}"),
            Dialect::Stored => self.stop_with(&cause),
        }
    }

    fn refuse_if(&mut self, condition: impl Display, path: &Path, problem: &str) {
        let statement = self.refusal(path, problem);
        self.code.when(condition, statement);
    }
}

/// Where each field in a head ends, to name the one that truncated data lacks.
fn part_ends(part: &Part, start: u64, path: &Path, ends: &mut Vec<(u64, String)>) {
    match &part.shape {
        Shape::Record(it) if !part.is_outlined() => field_ends(&it.entries, start, path, ends),
        _ if part.head > 0 => ends.push((start.saturating_add(part.head), path.text.clone())),
        _ => {}
    }
}

fn field_ends(entries: &[Entry], start: u64, path: &Path, ends: &mut Vec<(u64, String)>) {
    for Entry { offset, content } in entries {
        let start = start.saturating_add(*offset);
        match content {
            Content::Field(name, part) => part_ends(part, start, &path.field(name), ends),
            Content::Flags(format, names) => {
                let end = start.saturating_add(crate::layout::bytes_of(*format));
                ends.push((end, path.field(&names[0]).text));
            }
        }
    }
}
