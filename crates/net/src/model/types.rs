//! Types, as a graph without cycles. A type that is used twice is stored once, so a walk that does
//! not remember where it has been can take exponential time.

use std::{
    hash::{Hash, Hasher},
    ops::Index,
    sync::Arc,
};

/// A type's parts always have smaller ids than the type itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TypeId(u32);

impl TypeId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Type {
    Boolean,
    /// `finite`, here and below: a client may not send NaN or an infinity.
    Number {
        format: Number,
        range: Option<Bounds>,
        finite: bool,
    },
    /// `utf8`: a client may not send anything else.
    String {
        length: Option<Length>,
        utf8: bool,
    },
    Buffer {
        length: Option<Length>,
    },
    Vector {
        format: Number,
        magnitude: Option<Bounds>,
        finite: bool,
    },
    /// `CFrame<position, rotation>`. Blink's bytes, and so exports, have the two formats swapped.
    CFrame {
        position: Number,
        rotation: Number,
        finite: bool,
    },
    Color3,
    BrickColor,
    DateTime,
    DateTimeMillis,
    /// The class is an identifier.
    Instance {
        class: Option<Arc<str>>,
    },
    Unknown,
    /// Never of another optional.
    Optional(TypeId),
    Array {
        item: TypeId,
        length: Option<Length>,
    },
    /// Neither part is optional.
    Map {
        key: TypeId,
        value: TypeId,
        length: Option<Length>,
    },
    /// Distinct flags; perhaps none.
    Set(Arc<[String]>),
    /// From 1 to 65,536 distinct members.
    Enum(Arc<[String]>),
    /// From 1 to 65,536 distinct variants, none with a field named as the tag.
    Tagged {
        tag: Arc<str>,
        variants: Arc<[Variant]>,
    },
    /// Distinct fields, with merges spliced in.
    Struct(Arc<[Field]>),
    /// The enclosing declaration's parameter of this index. No payload or export reaches one.
    Parameter(usize),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Field {
    pub name: Arc<str>,
    pub ty: TypeId,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Variant {
    pub name: Arc<str>,
    pub fields: Arc<[Field]>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Number {
    U8,
    U16,
    U32,
    I8,
    I16,
    I32,
    F16,
    F32,
    F64,
}

impl Number {
    pub fn is_float(self) -> bool {
        matches!(self, Self::F16 | Self::F32 | Self::F64)
    }

    /// What a range may span, and what its open ends stand for.
    pub fn limits(self) -> Bounds {
        let (min, max) = match self {
            Self::U8 => (0.0, u8::MAX.into()),
            Self::U16 => (0.0, u16::MAX.into()),
            Self::U32 => (0.0, u32::MAX.into()),
            Self::I8 => (i8::MIN.into(), i8::MAX.into()),
            Self::I16 => (i16::MIN.into(), i16::MAX.into()),
            Self::I32 => (i32::MIN.into(), i32::MAX.into()),
            Self::F16 => (-65_504.0, 65_504.0),
            Self::F32 => (-16_777_216.0, 16_777_216.0),
            Self::F64 => (-9_007_199_254_740_992.0, 9_007_199_254_740_992.0),
        };
        Bounds { min, max }
    }
}

/// Inclusive and finite, with `min <= max`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bounds {
    pub min: f64,
    pub max: f64,
}

impl Eq for Bounds {}

impl Hash for Bounds {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Adding zero turns -0 into the 0 that it equals.
        [self.min, self.max]
            .map(|end| (end + 0.0).to_bits())
            .hash(state);
    }
}

/// Inclusive, with `min <= max`. An open end is `u32::MAX` bytes, or 65,535 items. Where a type has
/// no length at all, Blink allows 65,535 of either.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Length {
    pub min: u32,
    pub max: u32,
}

/// The name under which a type was used: `Box<Item>`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Reference {
    /// Indexes the schema's declarations.
    pub declaration: usize,
    pub arguments: Vec<TypeId>,
}

impl Type {
    /// The types directly inside this one.
    pub fn parts(&self) -> Vec<TypeId> {
        match self {
            Self::Optional(item) | Self::Array { item, .. } => vec![*item],
            Self::Map { key, value, .. } => vec![*key, *value],
            Self::Struct(fields) => fields.iter().map(|field| field.ty).collect(),
            Self::Tagged { variants, .. } => {
                let fields = variants.iter().flat_map(|variant| variant.fields.iter());
                fields.map(|field| field.ty).collect()
            }
            _ => Vec::new(),
        }
    }
}

#[derive(Debug, Default)]
pub struct Types(Vec<(Type, Option<Reference>)>);

impl Types {
    pub fn add(&mut self, ty: Type, reference: Option<Reference>) -> TypeId {
        self.0.push((ty, reference));
        TypeId(self.0.len() as u32 - 1)
    }

    /// Every use of one name with the same arguments has the same id.
    pub fn reference(&self, id: TypeId) -> Option<&Reference> {
        self.0[id.index()].1.as_ref()
    }

    /// Parts come before what holds them.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (TypeId, &Type)> {
        let entries = self.0.iter().enumerate();
        entries.map(|(index, (ty, _))| (TypeId(index as u32), ty))
    }
}

impl Index<TypeId> for Types {
    type Output = Type;

    fn index(&self, id: TypeId) -> &Type {
        &self.0[id.index()].0
    }
}
