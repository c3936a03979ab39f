//! Random schemas, and random values for any schema. The benchmarks use this too.

use std::fmt::Write;

use conductor_net::model::{Bounds, Field, Length, Schema, Type, TypeId};
use fastrand::Rng;

/// A Luau module that makes, compares and judges values, given what [`descriptions`] says.
pub const VALUES: &str = include_str!("Values.luau");

const NUMBERS: [&str; 9] = ["u8", "u16", "u32", "i8", "i16", "i32", "f16", "f32", "f64"];
const NAMES: [&str; 10] = [
    "id", "end", "value", "at", "input", "size", "box", "utf", "read", "fault",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Remotes,
    /// Only what Blink compiles, and can store.
    Exports,
}

/// Declarations of the structs `S0` to `S{count - 1}`, each of which may use those before it.
pub fn structs(rng: &mut Rng, count: usize, purpose: Purpose) -> String {
    let keyword = if purpose == Purpose::Exports {
        "export struct"
    } else {
        "struct"
    };
    let declare = |index| {
        let mut maker = Maker {
            rng,
            known: index,
            purpose,
        };
        format!("{keyword} S{index} {{ first: u8, {} }}\n", maker.fields(3))
    };
    (0..count).map(declare).collect()
}

struct Maker<'a> {
    rng: &'a mut Rng,
    known: usize,
    purpose: Purpose,
}

impl Maker<'_> {
    fn pick<'t>(&mut self, options: &[&'t str]) -> &'t str {
        options[self.rng.usize(..options.len())]
    }

    fn fields(&mut self, depth: u32) -> String {
        let count = self.rng.usize(1..3 + 2 * depth as usize);
        let field = |index: usize| {
            let name = match self.purpose {
                Purpose::Remotes if index == 1 => "[\"a \\ %d {b}` é\"]".to_owned(),
                Purpose::Remotes => NAMES[index].to_owned(),
                Purpose::Exports => format!("f{index}"),
            };
            format!("{name}: {}", self.any(depth))
        };
        (0..count).map(field).collect::<Vec<_>>().join(", ")
    }

    fn any(&mut self, depth: u32) -> String {
        let ty = self.required(depth);
        if self.rng.u8(..6) == 0 { ty + "?" } else { ty }
    }

    fn required(&mut self, depth: u32) -> String {
        let inner = depth.saturating_sub(1);
        match if depth == 0 {
            u8::MAX
        } else {
            self.rng.u8(..12)
        } {
            0 => format!("struct {{ {} }}", self.fields(inner)),
            1 | 2 => self.any(inner) + self.pick(&["[]", "[2]", "[..3]", "[1..300]"]),
            3 => {
                let key = self.pick(&["u8", "i32", "string", "string(..9)", "enum { A, B }"]);
                format!("map {{ [{key}]: {} }}", self.required(inner))
            }
            4 => format!(
                "enum \"kind\" {{ A {{}}, B {{ {} }}, C {{ {} }} }}",
                self.fields(0),
                self.fields(inner)
            ),
            5 if self.known > 0 => format!("S{}", self.rng.usize(..self.known)),
            _ => self.leaf(),
        }
    }

    fn leaf(&mut self) -> String {
        let number = self.pick(&NUMBERS);
        match self.rng.u8(..13) {
            0 | 1 => number.to_owned(),
            2 if number.starts_with('f') => format!(
                "{number}{}",
                self.pick(&["(0..1)", "(0.1..0.7)", "(-3.3..)"])
            ),
            2 if number.starts_with('i') => {
                format!("{number}{}", self.pick(&["(-5..5)", "(3..)", "(..-1)"]))
            }
            2 => format!("{number}{}", self.pick(&["(1..100)", "(7)", "(..127)"])),
            3 | 4 => self
                .pick(&["boolean", "boolean", "boolean[]", "boolean[9]"])
                .to_owned(),
            5 => format!("string{}", self.pick(&["", "(4)", "(..20)", "(1..)"])),
            6 => format!("buffer{}", self.pick(&["", "(3)", "(2..300)"])),
            7 => format!("vector<{number}>"),
            8 => self
                .pick(&[
                    "vector",
                    "vector(0..1)",
                    "vector<f16>(2..9)",
                    "Color3",
                    "BrickColor",
                ])
                .to_owned(),
            9 => self
                .pick(&[
                    "CFrame",
                    "CFrame<f16>",
                    "CFrame<f64, f32>",
                    "CFrame<i16, u8>",
                    "CFrame<f32, i16>",
                ])
                .to_owned(),
            10 => {
                let flags = (0..self.rng.usize(1..40)).map(|index| format!("b{index}"));
                format!("set {{ {} }}", flags.collect::<Vec<_>>().join(", "))
            }
            11 if self.purpose == Purpose::Remotes => self
                .pick(&["Instance", "Instance(BasePart)", "unknown"])
                .to_owned(),
            _ => self
                .pick(&[
                    "enum { One }",
                    "enum { Red, Green, Blue }",
                    "DateTime",
                    "DateTimeMillis",
                ])
                .to_owned(),
        }
    }
}

/// A Luau expression: `{ events, exports }`, with each one's path and the types of its values.
pub fn descriptions(schema: &Schema) -> String {
    let mut text = "(function() local T = {}\n".to_owned();
    for (id, ty) in schema.types.iter() {
        writeln!(text, "T[{}] = {{ {} }}", id.index(), description(ty)).unwrap();
    }
    let events = schema.events.iter().map(|it| {
        let (from, reliable, call) = (it.from, it.reliable, it.call);
        let (path, data) = (strings(&it.name.path), list(it.data.iter().map(of)));
        format!("{{ path = {path}, from = '{from:?}', reliable = {reliable}, call = '{call:?}', data = {data} }}")
    });
    let exports = schema.declarations.iter().filter_map(|it| {
        Some(format!(
            "{{ path = {}, data = {} }}",
            strings(&it.name.path),
            of(&it.export?)
        ))
    });
    format!(
        "{text}return {{ events = {}, exports = {} }} end)()",
        list(events),
        list(exports)
    )
}

fn of(id: &TypeId) -> String {
    format!("T[{}]", id.index())
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("{{ {} }}", items.collect::<Vec<_>>().join(", "))
}

fn strings(names: &[String]) -> String {
    list(names.iter().map(|it| format!("{it:?}")))
}

fn description(ty: &Type) -> String {
    let range = |it: Option<Bounds>| {
        it.map_or(String::new(), |it| {
            format!("min = {:?}, max = {:?}", it.min, it.max)
        })
    };
    let length = |it: &Option<Length>| {
        it.map_or("min = 0, max = 65535".to_owned(), |it| {
            format!("min = {}, max = {}", it.min, it.max)
        })
    };
    let fields = |it: &[Field]| {
        list(
            it.iter()
                .map(|it| format!("{{ {:?}, {} }}", it.name, of(&it.ty))),
        )
    };
    let (kind, rest) = match ty {
        Type::Number {
            format,
            range: bounds,
            ..
        } if format.is_float() => (
            "float",
            format!("format = '{format:?}', {}", range(*bounds)),
        ),
        Type::Number {
            format,
            range: bounds,
            ..
        } => ("whole", range(bounds.or(Some(format.limits())))),
        Type::String { length: it, .. } => ("string", length(it)),
        Type::Buffer { length: it } => ("buffer", length(it)),
        Type::Vector {
            format, magnitude, ..
        } => (
            "Vector3",
            format!("format = '{format:?}', {}", range(*magnitude)),
        ),
        Type::CFrame {
            position, rotation, ..
        } => (
            "CFrame",
            format!("format = '{position:?}', rotation = '{rotation:?}'"),
        ),
        Type::Instance { class } => (
            "Instance",
            format!("class = '{}'", class.as_deref().unwrap_or("Instance")),
        ),
        Type::Optional(item) => ("optional", format!("item = {}", of(item))),
        Type::Array { item, length: it } => {
            ("array", format!("item = {}, {}", of(item), length(it)))
        }
        Type::Map {
            key,
            value,
            length: it,
        } => (
            "map",
            format!("key = {}, item = {}, {}", of(key), of(value), length(it)),
        ),
        Type::Set(flags) => (
            "struct",
            format!(
                "fields = {}",
                list(
                    flags
                        .iter()
                        .map(|it| format!("{{ {it:?}, {{ kind = 'boolean' }} }}"))
                )
            ),
        ),
        Type::Enum(members) => ("enum", format!("members = {}", strings(members))),
        Type::Tagged { tag, variants } => {
            let variants = variants.iter().map(|it| {
                format!(
                    "{{ kind = 'struct', name = {:?}, fields = {} }}",
                    it.name,
                    fields(&it.fields)
                )
            });
            (
                "tagged",
                format!("tag = {tag:?}, variants = {}", list(variants)),
            )
        }
        Type::Struct(it) => ("struct", format!("fields = {}", fields(it))),
        Type::Boolean => ("boolean", String::new()),
        Type::Color3 => ("Color3", String::new()),
        Type::BrickColor => ("BrickColor", String::new()),
        Type::DateTime => ("DateTime", "step = 1000".to_owned()),
        Type::DateTimeMillis => ("DateTime", "step = 1".to_owned()),
        Type::Unknown | Type::Parameter(_) => ("unknown", String::new()),
    };
    format!("kind = '{kind}', {rest}")
}
