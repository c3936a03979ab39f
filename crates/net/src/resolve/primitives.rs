//! The built-in types, and what may stand between their `<` and `>`.

use super::{Resolver, every};
use crate::{
    model::{Number, Type},
    syntax::ast::{self, Word},
};

/// The numbers come first, in the order of [`NUMBERS`].
pub const NAMES: [&str; 20] = [
    "u8",
    "u16",
    "u32",
    "i8",
    "i16",
    "i32",
    "f16",
    "f32",
    "f64",
    "boolean",
    "string",
    "buffer",
    "vector",
    "CFrame",
    "Color3",
    "BrickColor",
    "DateTime",
    "DateTimeMillis",
    "Instance",
    "unknown",
];
const NUMBERS: [Number; 9] = {
    use Number::*;
    [U8, U16, U32, I8, I16, I32, F16, F32, F64]
};

const NON_FINITE: &str = "NonFinite";
const BINARY: &str = "Binary";

fn number(name: &str) -> Option<Number> {
    NAMES
        .into_iter()
        .zip(NUMBERS)
        .find(|it| it.0 == name)
        .map(|it| it.1)
}

/// What to write in place of a name that Luau has, and a schema does not.
pub fn advice(name: &str) -> Option<&'static str> {
    Some(match name {
        "number" | "int" | "float" => "choose a size: u8, u16, u32, i8, i16, i32, f16, f32 or f64",
        "u64" | "i64" => "write `f64`, which holds whole numbers up to 2^53",
        "bool" => "write `boolean`",
        "Vector3" => "write `vector`",
        "Vector2" => "write `vector`, or a struct of two numbers",
        "any" | "table" => "write `unknown`, or declare the shape",
        "Player" => {
            "write `Instance(Player)`; the sender is passed to a listener without being declared"
        }
        "nil" | "void" => "for no data, leave the key out or write `()`",
        _ => return None,
    })
}

impl Resolver<'_> {
    pub fn primitive(&mut self, name: &Word, components: &[ast::Type]) -> Option<Type> {
        let (most, flag, usage) = match &*name.text {
            "f16" | "f32" | "f64" => (0, Some(NON_FINITE), "only `NonFinite` can go there"),
            "string" => (
                0,
                Some(BINARY),
                "only `Binary` can go there; a length is written `string(..50)`",
            ),
            "vector" => (
                1,
                Some(NON_FINITE),
                "write `vector<f16>` or `vector<f32, NonFinite>`",
            ),
            "CFrame" => (
                2,
                Some(NON_FINITE),
                "write `CFrame<f16>`, or `CFrame<f32, f16>` for position and rotation",
            ),
            _ => (0, None, "remove the `<` and `>`, and what is between them"),
        };
        let (is_flagged, components) = match components.split_last() {
            Some((last, others)) if flag.is_some() && last.word() == flag => (true, others),
            _ => (false, components),
        };
        let formats = every(components.iter().enumerate().map(|(index, component)| {
            let format = component.word().and_then(number).filter(|_| index < most);
            format.or_else(|| {
                self.refuse(
                    &component.span,
                    format!("`{}` cannot have this component", name.text),
                    usage,
                )
            })
        }))?;
        let format = formats.first().copied().unwrap_or(Number::F32);
        let finite = !is_flagged && !self.all.settings.options.non_finite_floats;
        Some(match &*name.text {
            "boolean" => Type::Boolean,
            "string" => Type::String {
                length: None,
                utf8: !is_flagged && !self.all.settings.options.binary_strings,
            },
            "buffer" => Type::Buffer { length: None },
            "vector" => Type::Vector {
                format,
                magnitude: None,
                finite,
            },
            "CFrame" => {
                let rotation = formats.last().copied().unwrap_or(format);
                if rotation != format {
                    self.warn_of_swap(name, components);
                }
                Type::CFrame {
                    position: format,
                    rotation,
                    finite,
                }
            }
            "Color3" => Type::Color3,
            "BrickColor" => Type::BrickColor,
            "DateTime" => Type::DateTime,
            "DateTimeMillis" => Type::DateTimeMillis,
            "Instance" => Type::Instance { class: None },
            "unknown" => Type::Unknown,
            other => Type::Number {
                format: number(other)?,
                range: None,
                finite,
            },
        })
    }

    fn warn_of_swap(&mut self, name: &Word, components: &[ast::Type]) {
        let [first, second] = [0, 1].map(|index| components[index].word().unwrap_or_default());
        let message = format!(
            "this CFrame is sent with its position as {first} and its rotation as {second}; Blink 0.18 swaps the two"
        );
        let help = format!(
            "to send it as Blink did, write `CFrame<{second}, {first}>`; an export keeps Blink's order"
        );
        self.all.findings.warning(|| {
            self.source
                .warning(&name.span, message, help)
                .subject("CFrame")
        });
    }
}
