//! Ranges of values and of lengths.

use super::Resolver;
use crate::{
    limits,
    model::{Bounds, Length, Number, Type, TypeId},
    syntax::ast::Range,
};

impl Resolver<'_> {
    /// A copy of a type with a range, which replaces any that it had.
    pub fn ranged(&mut self, id: TypeId, written: &Range) -> Option<Type> {
        let mut ty = self.all.graph.types[id].clone();
        match &mut ty {
            Type::Number { format, range, .. } => {
                *range = Some(self.bounds(written, format.limits(), !format.is_float())?);
            }
            Type::Vector { magnitude, .. } => {
                let bounds = self.bounds(written, Number::F64.limits(), false)?;
                if bounds.max < 0.0 {
                    let help = "a vector's range bounds its magnitude, which is never negative";
                    return self.refuse(&written.span, "no vector is in this range", help);
                }
                *magnitude = Some(Bounds {
                    min: bounds.min.max(0.0),
                    ..bounds
                });
            }
            Type::String { length, .. } | Type::Buffer { length } => {
                *length = Some(self.length(written, u32::MAX)?)
            }
            Type::Map { length, .. } => *length = Some(self.length(written, limits::ITEMS)?),
            other => {
                let help = match other {
                    Type::Array { .. } => "an array's length goes in its brackets: `u8[1..9]`",
                    Type::Optional(_) => "put the range before the `?`",
                    _ => "remove it: only numbers, vectors, strings, buffers and maps have ranges",
                };
                return self.refuse(&written.span, "this type cannot have a range", help);
            }
        }
        Some(ty)
    }

    pub fn length(&mut self, written: &Range, most: u32) -> Option<Length> {
        let limits = Bounds {
            min: 0.0,
            max: most.into(),
        };
        let Bounds { min, max } = self.bounds(written, limits, true)?;
        Some(Length {
            min: min as u32,
            max: max as u32,
        })
    }

    fn bounds(&mut self, written: &Range, limits: Bounds, is_whole: bool) -> Option<Bounds> {
        let (min, max) = (
            written.min.unwrap_or(limits.min),
            written.max.unwrap_or(limits.max),
        );
        let (message, help) = if min.min(max) < limits.min || max.max(min) > limits.max {
            let help = format!("keep it within {}..{}", limits.min, limits.max);
            ("this range goes beyond what the type holds", help)
        } else if is_whole && (min.fract() != 0.0 || max.fract() != 0.0) {
            (
                "this range needs whole numbers",
                "round its ends".to_owned(),
            )
        } else if min > max {
            (
                "this range is empty",
                format!("put the smaller number first: {max}..{min}"),
            )
        } else {
            return Some(Bounds { min, max });
        };
        self.refuse(&written.span, message, help)
    }
}
