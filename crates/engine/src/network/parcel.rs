//! Luau values on their way from one VM to another.

use std::rc::Weak;

use mlua::{Function, ObjectLike, Table, Value};
use rbx_types::{Variant, VariantType};

use crate::{Engine, InstanceId, Raise, classes::bindables};

/// The datatypes that cross, beyond those that an attribute can hold.
const OTHER_DATATYPES: [(&str, VariantType); 8] = [
    ("Axes", VariantType::Axes),
    ("Faces", VariantType::Faces),
    ("PhysicalProperties", VariantType::PhysicalProperties),
    ("Ray", VariantType::Ray),
    ("Region3", VariantType::Region3),
    ("Region3int16", VariantType::Region3int16),
    ("Vector2int16", VariantType::Vector2int16),
    ("Vector3int16", VariantType::Vector3int16),
];

/// About the bytes that a message takes beside its values.
const ENVELOPE: usize = 256;

pub struct Parcel {
    /// The server whose ids the instances have.
    home: Weak<Engine>,
    items: Vec<Item>,
    /// Whose memory limit it counts against until it is dropped, and for how many bytes.
    charge: (Weak<Engine>, usize),
}

impl Drop for Parcel {
    fn drop(&mut self) {
        if let Some(sender) = self.charge.0.upgrade() {
            sender.limits.note_text(0, self.charge.1);
        }
    }
}

enum Item {
    Nil,
    Boolean(bool),
    Number(f64),
    Text(Vec<u8>),
    Buffer(Vec<u8>),
    Instance(InstanceId),
    Datatype(Variant),
    /// In Unix milliseconds.
    DateTime(f64),
    Array(Vec<Item>),
    Dictionary(Vec<(Vec<u8>, Item)>),
}

impl Parcel {
    /// About the bytes that Roblox's encoding takes.
    pub(crate) fn size(&self) -> usize {
        self.items.iter().map(Item::size).sum()
    }
}

/// Of a length, written seven bits to the byte.
fn length_size(length: usize) -> usize {
    length.max(1).ilog2() as usize / 7 + 1
}

/// Roblox compresses a buffer. This counts each long run of one byte as four.
fn compressed_size(bytes: &[u8]) -> usize {
    let runs = bytes.chunk_by(|a, b| a == b).map(<[u8]>::len);
    runs.map(|run| if run < 16 { run } else { 4 }).sum()
}

impl Item {
    /// The bytes that it takes here.
    fn weight(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Text(bytes) | Self::Buffer(bytes) => bytes.len(),
                Self::Array(items) => items.iter().map(Self::weight).sum(),
                Self::Dictionary(entries) => entries
                    .iter()
                    .map(|(key, it)| key.len() + it.weight())
                    .sum(),
                _ => 0,
            }
    }

    /// Each value has one byte for its type.
    fn size(&self) -> usize {
        let counted = |length: usize| length_size(length) + length;
        1 + match self {
            Self::Nil => 0,
            Self::Boolean(_) => 1,
            Self::Number(_) | Self::DateTime(_) => 8,
            Self::Text(bytes) => counted(bytes.len()),
            Self::Buffer(bytes) => 1 + counted(compressed_size(bytes)),
            Self::Instance(_) => 4,
            Self::Datatype(Variant::EnumItem(_) | Variant::BrickColor(_)) => 3,
            Self::Datatype(Variant::Vector2(_) | Variant::UDim(_) | Variant::NumberRange(_)) => 8,
            Self::Datatype(Variant::CFrame(_)) => 19,
            Self::Datatype(_) => 12,
            Self::Array(items) => {
                length_size(items.len()) + items.iter().map(Self::size).sum::<usize>()
            }
            Self::Dictionary(entries) => {
                let sizes = entries
                    .iter()
                    .map(|(key, it)| counted(key.len()) + it.size());
                length_size(entries.len()) + sizes.sum::<usize>()
            }
        }
    }
}

impl Engine {
    /// Copies values by the rules of a remote.
    pub fn pack(&self, values: &[Value]) -> Result<Parcel, Raise> {
        let plain = bindables::copy_all(self, values)?;
        let items = plain.iter().map(|it| self.item(it));
        let items = items.collect::<Result<Vec<_>, _>>()?;
        let weight = ENVELOPE + items.iter().map(Item::weight).sum::<usize>();
        self.limits.note_text(weight, 0);
        Ok(Parcel {
            home: self.home(),
            charge: (self.this.clone(), weight),
            items,
        })
    }

    /// For a value whose tables are arrays or have only string keys, and hold no cycle.
    fn item(&self, value: &Value) -> Result<Item, Raise> {
        Ok(match value {
            Value::Boolean(value) => Item::Boolean(*value),
            Value::Integer(number) => Item::Number(*number as f64),
            Value::Number(number) => Item::Number(*number),
            Value::String(text) => Item::Text(text.as_bytes().to_vec()),
            Value::Buffer(buffer) => Item::Buffer(buffer.to_vec()),
            Value::Table(table) => self.table_item(table)?,
            Value::Nil | Value::Function(_) | Value::Thread(_) => Item::Nil,
            _ => match self.instance_in(value) {
                Some(id) => self.original(id).map_or(Item::Nil, Item::Instance),
                None => self.datatype_item(value)?,
            },
        })
    }

    fn table_item(&self, table: &Table) -> Result<Item, Raise> {
        let (mut items, mut entries) = (Vec::new(), Vec::new());
        for pair in table.pairs::<Value, Value>() {
            match pair? {
                (Value::String(key), value) => {
                    entries.push((key.as_bytes().to_vec(), self.item(&value)?));
                }
                (key, value) => {
                    let index = key.as_usize().or(key.as_f64().map(|it| it as usize));
                    let index = index.unwrap_or(1);
                    items.resize_with(items.len().max(index), || Item::Nil);
                    items[index - 1] = self.item(&value)?;
                }
            }
        }
        Ok(match entries.is_empty() {
            true => Item::Array(items),
            false => Item::Dictionary(entries),
        })
    }

    fn datatype_item(&self, value: &Value) -> Result<Item, Raise> {
        let lua = self.lua();
        if let Some(data) = conductor_datatypes::attribute_from_lua(lua, value) {
            return Ok(Item::Datatype(data));
        }
        let name = conductor_datatypes::type_name(lua, value);
        if let ("DateTime", Value::UserData(date)) = (&*name, value) {
            return Ok(Item::DateTime(date.get("UnixTimestampMillis")?));
        }
        let known = OTHER_DATATYPES.iter().find(|it| it.0 == name);
        let data = known.and_then(|(_, ty)| conductor_datatypes::from_lua(lua, value, *ty));
        Ok(data.map_or(Item::Nil, Item::Datatype))
    }

    /// Fresh values. An instance that this side does not have is nil.
    pub fn unpack(&self, parcel: &Parcel) -> Vec<Value> {
        let is_home = parcel.home.ptr_eq(&self.home());
        let values = parcel.items.iter().map(|it| self.value_of(it, is_home));
        values.map(Result::unwrap_or_default).collect()
    }

    fn value_of(&self, item: &Item, is_home: bool) -> mlua::Result<Value> {
        let lua = self.lua();
        Ok(match item {
            Item::Nil => Value::Nil,
            Item::Boolean(value) => Value::Boolean(*value),
            Item::Number(number) => Value::Number(*number),
            Item::Text(bytes) => Value::String(lua.create_string(bytes)?),
            Item::Buffer(bytes) => Value::Buffer(lua.create_buffer(bytes)?),
            Item::Instance(id) => self.stored_value(&self.received(*id).filter(|_| is_home).into()),
            Item::Datatype(data) => conductor_datatypes::to_lua(lua, data)?,
            Item::DateTime(millis) => (lua.globals().get::<Table>("DateTime")?)
                .get::<Function>("fromUnixTimestampMillis")?
                .call(*millis)?,
            Item::Array(items) => {
                let table = lua.create_table_with_capacity(items.len(), 0)?;
                for (item, index) in items.iter().zip(1..) {
                    table.raw_set(index, self.value_of(item, is_home)?)?;
                }
                Value::Table(table)
            }
            Item::Dictionary(entries) => {
                let table = lua.create_table()?;
                for (key, item) in entries {
                    table.raw_set(lua.create_string(key)?, self.value_of(item, is_home)?)?;
                }
                Value::Table(table)
            }
        })
    }
}
