//! What a value must be, as a Luau condition and in words. Readers and writers ask the same.

use super::code::number;
use crate::{
    layout::{Count, Entry, Scalar},
    model::{Bounds, Number},
};

/// The most locals that one scope of a wide record declares.
const SCOPE_WEIGHT: usize = 96;

/// A unit vector's magnitude is 1 only this nearly.
pub const MAGNITUDE_TOLERANCE: f64 = 1e-6;

pub fn name_of(format: Number) -> &'static str {
    match format {
        Number::U8 => "u8",
        Number::U16 => "u16",
        Number::U32 => "u32",
        Number::I8 => "i8",
        Number::I16 => "i16",
        Number::I32 => "i32",
        Number::F16 => "f16",
        Number::F32 => "f32",
        Number::F64 => "f64",
    }
}

/// Every finite value that the format holds, where a range may span less.
pub fn capacity(format: Number) -> Bounds {
    let max = match format {
        Number::F32 => f32::MAX.into(),
        Number::F64 => f64::MAX,
        _ => return format.limits(),
    };
    Bounds { min: -max, max }
}

/// True for NaN as well.
pub fn outside(value: &str, Bounds { min, max }: Bounds) -> String {
    let (min, max) = (number(min), number(max));
    format!("not ({value} >= {min} and {value} <= {max})")
}

/// For a whole number that is known to lie in `known`. Nothing if it cannot be true.
pub fn beyond(value: &str, range: Bounds, known: Bounds) -> Option<String> {
    let low = (range.min > known.min).then(|| format!("{value} < {}", range.min));
    let high = (range.max < known.max).then(|| format!("{value} > {}", range.max));
    low.into_iter().chain(high).reduce(|a, b| a + " or " + &b)
}

pub fn bounds_of(Count { length, .. }: Count) -> Bounds {
    Bounds {
        min: length.min.into(),
        max: length.max.into(),
    }
}

pub fn in_words(Bounds { min, max }: Bounds) -> String {
    match min == max {
        true => format!("exactly {}", number(min)),
        false => format!("from {} to {}", number(min), number(max)),
    }
}

pub fn count_in_words(count: Count) -> String {
    match count.length.min == 0 && count.length.max > 0 {
        true => format!("at most {}", count.length.max),
        false => in_words(bounds_of(count)),
    }
}

/// The range that values of `range` have once they are stored, which rounds them.
pub fn as_stored(range: Bounds, format: Number) -> Bounds {
    let (digits, least_exponent) = match format {
        Number::F16 => (10, -14),
        Number::F32 => (23, -126),
        _ => return range,
    };
    let round = |value: f64, round: fn(f64) -> f64| {
        let exponent = ((value.to_bits() >> 52) & 0x7FF) as i32 - 1023;
        let step = f64::from_bits(((exponent.max(least_exponent) - digits + 1023) as u64) << 52);
        round(value / step) * step
    };
    Bounds {
        min: round(range.min, f64::floor),
        max: round(range.max, f64::ceil),
    }
}

/// The same for a vector's magnitude. Storing cuts its components towards zero.
pub fn magnitude_as_stored(range: Bounds, Scalar { format, .. }: Scalar) -> Bounds {
    let (relative, absolute, upward) = match format {
        Number::F32 | Number::F64 => (0.0, 0.0, 0.0),
        Number::F16 => (1e-3, 1e-6, 1e-6),
        _ => (0.0, 1.75, 0.0),
    };
    Bounds {
        min: range.min * (1.0 - 2.0 * MAGNITUDE_TOLERANCE - relative) - absolute,
        max: range.max * (1.0 + 2.0 * MAGNITUDE_TOLERANCE) + upward,
    }
}

/// A rotation's three numbers lie from -1 to 1. In a whole-number format, each is stored times the
/// first of these, plus the second.
pub fn rotation_scale(format: Number) -> Option<(f64, f64)> {
    let Bounds { min, max } = format.limits();
    let half = (max / 2.0).floor();
    (!format.is_float()).then_some(if min < 0.0 { (max, 0.0) } else { (half, half) })
}

/// A record's entries, in runs whose locals fit one scope.
pub fn scopes(entries: &[Entry]) -> Vec<&[Entry]> {
    let (mut runs, mut start, mut weight) = (Vec::new(), 0, 0);
    for (index, entry) in entries.iter().enumerate() {
        weight += entry.content.weight();
        if weight > SCOPE_WEIGHT {
            runs.push(&entries[start..index]);
            (start, weight) = (index, entry.content.weight());
        }
    }
    runs.push(&entries[start..]);
    runs
}
