//! Reading the values that hold no others.

use super::{Path, Reader};
use crate::{
    layout::{Count, Dialect, Scalar, bytes_of},
    luau::{
        code::{Spot, number, quoted},
        rules::{
            as_stored, beyond, capacity, in_words, magnitude_as_stored, name_of, outside,
            rotation_scale,
        },
    },
    model::{Bounds, Number},
};

/// The Unix times that `DateTime` takes, in seconds.
const DATES: Bounds = Bounds {
    min: -17_987_443_200.0,
    max: 253_402_300_799.0,
};

pub(super) fn load(format: Number, spot: &Spot) -> String {
    match format {
        Number::F16 => format!("fromHalf(buffer.readu16(input, {spot}))"),
        _ => format!("buffer.read{}(input, {spot})", name_of(format)),
    }
}

impl Reader<'_> {
    pub(super) fn number(&mut self, scalar: Scalar, spot: &Spot, path: &Path) -> String {
        let (format, loaded) = (scalar.format, load(scalar.format, spot));
        let Some(range) = scalar.range else {
            if !self.needs_finite(scalar) {
                return loaded;
            }
            let value = self.code.local(&path.hint, loaded);
            self.refuse_if(format!("{value} - {value} ~= 0"), path, "is not finite");
            return value;
        };
        let value = self.code.local(&path.hint, loaded);
        let problem = format!("is not {}", in_words(range));
        let stored = as_stored(range, format);
        if !format.is_float() {
            if let Some(condition) = beyond(&value, range, format.limits()) {
                self.refuse_if(condition, path, &problem);
            }
        } else if stored == range {
            self.refuse_if(outside(&value, range), path, &problem);
        } else {
            let (min, max) = (number(range.min), number(range.max));
            self.code
                .open(format!("if {} then", outside(&value, range)));
            self.refuse_if(outside(&value, stored), path, &problem);
            self.code
                .line(format!("{value} = math.clamp({value}, {min}, {max})"));
            self.code.close();
        }
        value
    }

    fn needs_finite(&self, scalar: Scalar) -> bool {
        self.from_client && scalar.finite && scalar.format.is_float()
    }

    /// Three numbers that Roblox will hold as 32-bit floats.
    fn triple(
        &mut self,
        scalar: Scalar,
        names: [&str; 3],
        spot: &Spot,
        path: &Path,
    ) -> [String; 3] {
        let step = bytes_of(scalar.format);
        let loaded = [0, 1, 2].map(|it| load(scalar.format, &spot.after(it * step)));
        if !self.needs_finite(scalar) {
            return loaded;
        }
        let [x, y, z] = [0, 1, 2].map(|it| self.code.local(names[it], &loaded[it]));
        let most = number(capacity(Number::F32).max);
        let condition = match scalar.format {
            Number::F64 => format!("not fits(-{most}, {most}, true, {x}, {y}, {z})"),
            _ => format!("({x} + {y} + {z}) * 0 ~= 0"),
        };
        self.refuse_if(condition, path, "is not finite");
        [x, y, z]
    }

    pub(super) fn vector(&mut self, mut scalar: Scalar, spot: &Spot, path: &Path) -> String {
        // No range holds what is not finite.
        scalar.finite &= scalar.range.is_none();
        let components = self.triple(scalar, ["x", "y", "z"], spot, path);
        let vector = format!("Vector3.new({})", components.join(", "));
        let Some(range) = scalar.range else {
            return vector;
        };
        let value = self.code.typed_local(&path.hint, "Vector3", vector);
        let length = self.code.local("magnitude", format!("{value}.Magnitude"));
        let problem = format!("has a magnitude that is not {}", in_words(range));
        let (min, max) = (number(range.min), number(range.max));
        self.code
            .open(format!("if {} then", outside(&length, range)));
        self.refuse_if(
            outside(&length, magnitude_as_stored(range, scalar)),
            path,
            &problem,
        );
        self.code
            .line(format!("{value} = fitVector({value}, {min}, {max})"));
        self.code.close();
        value
    }

    pub(super) fn cframe(
        &mut self,
        position: Scalar,
        format: Number,
        spot: &Spot,
        path: &Path,
    ) -> String {
        let place = self
            .triple(position, ["x", "y", "z"], spot, path)
            .join(", ");
        let (rotation, spot) = (
            Scalar { format, ..position },
            spot.after(3 * bytes_of(position.format)),
        );
        let turn = self.triple(rotation, ["i", "j", "k"], &spot, path);
        if self.dialect == Dialect::Stored {
            return format!(
                "CFrame.new({place}) * CFrame.fromOrientation({})",
                turn.join(", ")
            );
        }
        let turn = turn.map(|it| match rotation_scale(format) {
            None => it,
            Some((scale, 0.0)) => format!("{it} / {scale}"),
            Some((scale, _)) => format!("{it} / {scale} - 1"),
        });
        format!("joinCFrame({place}, {})", turn.join(", "))
    }

    pub(super) fn date(&mut self, in_millis: bool, spot: &Spot, path: &Path) -> String {
        let (unit, factor) = if in_millis {
            ("Millis", 1000.0)
        } else {
            ("", 1.0)
        };
        let range = Bounds {
            min: DATES.min * factor,
            max: DATES.max * factor + (factor - 1.0),
        };
        let time = self.code.local(&path.hint, load(Number::F64, spot));
        self.code.open(format!(
            "if {} or {time} % 1 ~= 0 then",
            outside(&time, range)
        ));
        self.code.line(format!("{time} = 0"));
        let refusal = self.refusal(path, "is no date");
        self.code.line(refusal);
        self.code.close();
        format!("DateTime.fromUnixTimestamp{unit}({time})")
    }

    /// `copy` is a function of a buffer, an offset and a length.
    pub(super) fn bytes(&mut self, count: Count, copy: &str, spot: &Spot, path: &Path) -> String {
        let length = self.count(count, "bytes", spot, path);
        if count.prefix.is_none() {
            return self
                .code
                .local(&path.hint, format!("{copy}(input, {spot}, {length})"));
        }
        let start = self.tail(&length, path);
        self.code
            .local(&path.hint, format!("{copy}(input, {start}, {length})"))
    }

    pub(super) fn text(&mut self, count: Count, utf8: bool, spot: &Spot, path: &Path) -> String {
        let value = self.bytes(count, "buffer.readstring", spot, path);
        if self.from_client && utf8 {
            self.refuse_if(format!("not utf8.len({value})"), path, "is not UTF-8");
        }
        value
    }

    pub(super) fn slot(&mut self, path: &Path) -> String {
        self.code.line("slot += 1");
        self.code.typed_local(&path.hint, "any", "side[slot]")
    }

    pub(super) fn instance(&mut self, class: Option<&str>, optional: bool, path: &Path) -> String {
        let value = self.slot(path);
        self.code
            .open(format!("if typeof({value}) ~= \"Instance\" then"));
        let absence = match optional {
            true => format!("{value} = nil"),
            false => self.refusal(path, "is no instance, or one that this side does not have"),
        };
        self.code.line(absence);
        if let Some(class) = class.filter(|class| *class != "Instance") {
            self.code
                .turn(format!("elseif not {value}:IsA({}) then", quoted(class)));
            let refusal = self.refusal(path, &format!("is not of the class {class}"));
            self.code.line(refusal);
        }
        self.code.close();
        value
    }
}
