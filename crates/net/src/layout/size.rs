//! The least and the greatest that a value can take.

use super::{Content, Count, Part, Shape, bytes_of};

/// What Roblox takes for an instance in a remote's arguments, and for nil.
const INSTANCE_BYTES: u64 = 5;
const NIL_BYTES: u64 = 1;

/// Inclusive. It stops growing at `u64::MAX`, which stands for no bound.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Span {
    pub least: u64,
    pub greatest: u64,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Size {
    /// In the buffer.
    pub bytes: Span,
    /// About the bytes that Roblox takes for the values in the side list.
    pub side: Span,
    pub slots: Span,
    /// The values that a reader builds.
    pub values: Span,
}

fn span(least: u64, greatest: u64) -> Span {
    Span { least, greatest }
}

impl Size {
    fn of_bytes(least: u64, greatest: u64) -> Self {
        Self {
            bytes: span(least, greatest),
            ..Self::default()
        }
    }

    fn of_slot(least: u64, greatest: u64) -> Self {
        Self {
            side: span(least, greatest),
            slots: span(1, 1),
            ..Self::default()
        }
    }

    fn join(self, other: Self, join: impl Fn(Span, Span) -> Span) -> Self {
        Self {
            bytes: join(self.bytes, other.bytes),
            side: join(self.side, other.side),
            slots: join(self.slots, other.slots),
            values: join(self.values, other.values),
        }
    }

    pub fn and(self, other: Self) -> Self {
        self.join(other, |a, b| {
            let least = a.least.saturating_add(b.least);
            span(least, a.greatest.saturating_add(b.greatest))
        })
    }

    fn or(self, other: Self) -> Self {
        self.join(other, |a, b| {
            span(a.least.min(b.least), a.greatest.max(b.greatest))
        })
    }

    fn times(self, Count { length, .. }: Count) -> Self {
        self.join(self, |it, _| {
            let least = it.least.saturating_mul(length.min.into());
            span(least, it.greatest.saturating_mul(length.max.into()))
        })
    }

    /// Nothing in a packet stands behind a count of these.
    pub fn is_free(self) -> bool {
        self.bytes.least == 0 && self.slots.least == 0
    }

    /// Only the length of the side list stands behind a count of these.
    pub fn is_only_slots(self) -> bool {
        self.bytes.least == 0 && self.slots.least > 0
    }
}

/// The bytes of a shape's head, and its whole size.
pub(super) fn measure(shape: &Shape) -> (u64, Size) {
    let none = Size::default();
    let (head, rest) = match shape {
        Shape::Boolean => (1, none),
        Shape::Number(scalar) => (bytes_of(scalar.format), none),
        Shape::Text { count, .. } | Shape::Buffer(count) => match count.prefix {
            Some(_) => (count.head(), Size::of_bytes(1, 1).times(*count)),
            None => (count.length.max.into(), none),
        },
        Shape::Vector(scalar) => (3 * bytes_of(scalar.format), none),
        Shape::CFrame { position, rotation } => {
            (3 * (bytes_of(position.format) + bytes_of(*rotation)), none)
        }
        Shape::Color3 => (3, none),
        Shape::BrickColor => (2, none),
        Shape::DateTime { .. } => (8, none),
        Shape::Instance { optional: true, .. } => (0, Size::of_slot(NIL_BYTES, INSTANCE_BYTES)),
        Shape::Instance { .. } => (0, Size::of_slot(INSTANCE_BYTES, INSTANCE_BYTES)),
        Shape::Unknown => (0, Size::of_slot(NIL_BYTES, u64::MAX)),
        Shape::Optional(part) => (1, none.or(part.size)),
        Shape::Array(count, item) => (count.head(), item.size.times(*count)),
        Shape::Booleans(count) => {
            let bytes = |bits: u32| bits.div_ceil(8).into();
            let packed = Size::of_bytes(bytes(count.length.min), bytes(count.length.max));
            (count.head(), packed)
        }
        Shape::Map(count, key, value) => (count.head(), key.size.and(value.size).times(*count)),
        Shape::Enum(index, _) => (bytes_of(*index), none),
        Shape::Tagged {
            index, variants, ..
        } => {
            let sizes = variants.iter().map(|(_, variant)| variant.size);
            (bytes_of(*index), sizes.reduce(Size::or).unwrap_or(none))
        }
        Shape::Record(record) => (record.entries.iter()).fold((0, none), |(head, rest), entry| {
            let size = head_of(&entry.content).saturating_add(head);
            match &entry.content {
                Content::Field(_, part) => (size, rest.and(beyond_head(part))),
                Content::Flags(..) => (size, rest),
            }
        }),
        Shape::Apart(part) => (0, part.size),
    };
    let own = Size {
        values: span(1, 1),
        ..Size::of_bytes(head, head)
    };
    (head, own.and(rest))
}

pub(super) fn head_of(content: &Content) -> u64 {
    match content {
        Content::Field(_, part) => part.head,
        Content::Flags(format, _) => bytes_of(*format),
    }
}

fn beyond_head(Part { head, size, .. }: &Part) -> Size {
    let bytes = span(size.bytes.least - head, size.bytes.greatest - head);
    Size { bytes, ..*size }
}
