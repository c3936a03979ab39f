//! Where each value lies in a packet or in an export's buffer. Readers and writers are both written
//! from this.
//!
//! A *block* is a *head* of fixed size, and then the *tails* of the values in it, in order. A number
//! lies in the head. A string has its length there and its text in a tail. An array's tail holds the
//! heads of all its items, and then their tails. An optional's value, a variant and a map's entry are
//! blocks of their own. Instances and `unknown` values take a *slot* in a list beside the bytes.

mod build;
mod check;
mod messages;
mod size;

use std::{rc::Rc, sync::Arc};

pub use build::Layouts;
pub use check::check;
pub use messages::{Ids, UNRELIABLE_BYTES, id_bytes, schema_hash};
pub use size::Size;

use crate::model::{Bounds, Length, Number};

/// A part that weighs more gets a reader and a writer of its own, which all its uses call. That
/// keeps the output linear in the schema, and each function within Luau's 200 locals.
const INLINE_WEIGHT: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Dialect {
    Wire,
    /// Blink's bytes, which games have saved.
    Stored,
}

#[derive(Debug)]
pub struct Part {
    /// Unique among the parts of one [`Layouts`].
    pub id: usize,
    /// The name that its type was declared with.
    pub name: Option<String>,
    pub shape: Shape,
    /// The bytes that it takes in the head of the block that holds it.
    pub head: u64,
    /// With its tails.
    pub size: Size,
    /// No fewer than the locals that its reader or its writer declares.
    pub weight: usize,
}

#[derive(Debug)]
pub enum Shape {
    Boolean,
    Number(Scalar),
    Text {
        count: Count,
        utf8: bool,
    },
    Buffer(Count),
    /// The range is that of the magnitude.
    Vector(Scalar),
    CFrame {
        position: Scalar,
        rotation: Number,
    },
    Color3,
    BrickColor,
    DateTime {
        in_millis: bool,
    },
    Instance {
        class: Option<Arc<str>>,
        optional: bool,
    },
    Unknown,
    Optional(Rc<Part>),
    Array(Count, Rc<Part>),
    /// An array of them, eight to a byte.
    Booleans(Count),
    Map(Count, Rc<Part>, Rc<Part>),
    Enum(Number, Arc<[String]>),
    Tagged {
        index: Number,
        tag: Arc<str>,
        variants: Vec<(String, Rc<Part>)>,
    },
    Record(Record),
    /// A part in a block of its own.
    Apart(Rc<Part>),
}

#[derive(Debug, Clone, Copy)]
pub struct Scalar {
    pub format: Number,
    pub range: Option<Bounds>,
    /// A client may not send NaN or an infinity.
    pub finite: bool,
}

/// A length, and how it is stored. An exact one is not.
#[derive(Debug, Clone, Copy)]
pub struct Count {
    pub length: Length,
    pub prefix: Option<Number>,
}

/// A struct, a set, a variant, or the arguments of a message.
#[derive(Debug)]
pub struct Record {
    pub entries: Vec<Entry>,
    /// A variant's tag field and its name, which take no bytes here.
    pub tag: Option<(Arc<str>, Arc<str>)>,
    /// A flag may be left out.
    pub is_set: bool,
}

#[derive(Debug)]
pub struct Entry {
    /// From the start of the record's head.
    pub offset: u64,
    pub content: Content,
}

#[derive(Debug)]
pub enum Content {
    Field(Arc<str>, Rc<Part>),
    /// Up to 32 booleans in one number, the first in its lowest bit.
    Flags(Number, Vec<Arc<str>>),
}

impl Part {
    pub fn is_outlined(&self) -> bool {
        self.weight > INLINE_WEIGHT
    }

    /// What it adds to the function that holds it.
    pub fn weight_in_use(&self) -> usize {
        if self.is_outlined() { 2 } else { self.weight }
    }

    pub fn has_tail(&self) -> bool {
        self.size.bytes.greatest > self.head
    }

    pub fn has_slots(&self) -> bool {
        self.size.side.greatest > 0
    }

    pub fn children(&self) -> Vec<&Rc<Part>> {
        self.shape.children()
    }
}

impl Shape {
    fn children(&self) -> Vec<&Rc<Part>> {
        match self {
            Self::Optional(part) | Self::Array(_, part) | Self::Apart(part) => vec![part],
            Self::Map(_, key, value) => vec![key, value],
            Self::Tagged { variants, .. } => variants.iter().map(|it| &it.1).collect(),
            Self::Record(record) => (record.entries.iter())
                .filter_map(|entry| match &entry.content {
                    Content::Field(_, part) => Some(part),
                    Content::Flags(..) => None,
                })
                .collect(),
            _ => Vec::new(),
        }
    }
}

impl Content {
    pub fn weight(&self) -> usize {
        match self {
            Self::Field(_, part) => part.weight_in_use(),
            Self::Flags(_, names) => 1 + names.len(),
        }
    }
}

impl Count {
    fn new(length: Option<Length>) -> Self {
        let length = length.unwrap_or(Length {
            min: 0,
            max: u16::MAX.into(),
        });
        let prefix = (length.min != length.max).then(|| unsigned_for(length.max.into()));
        Self { length, prefix }
    }

    pub fn head(self) -> u64 {
        self.prefix.map_or(0, bytes_of)
    }
}

pub fn bytes_of(format: Number) -> u64 {
    match format {
        Number::U8 | Number::I8 => 1,
        Number::U16 | Number::I16 | Number::F16 => 2,
        Number::U32 | Number::I32 | Number::F32 => 4,
        Number::F64 => 8,
    }
}

fn unsigned_for(greatest: u64) -> Number {
    match greatest {
        ..=0xFF => Number::U8,
        0x100..=0xFFFF => Number::U16,
        _ => Number::U32,
    }
}
