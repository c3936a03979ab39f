//! The kinds of argument that Roblox's services take, and its names for them in errors.

use conductor_datatypes::{EnumItem, enum_from_lua};
use mlua::{Table, Value};

use crate::{Call, Engine, InstanceId, Raise, Side};

pub fn number_in(value: &Value) -> Option<f64> {
    match value {
        Value::Integer(number) => Some(*number as f64),
        other => other.as_f64(),
    }
}

pub fn integer_in(value: &Value) -> Option<i64> {
    let whole = number_in(value).filter(|it| it.fract() == 0.0 && it.abs() <= i64::MAX as f64);
    whole.map(|it| it as i64)
}

/// What Roblox calls the value's type once it has left Luau.
pub fn variant_name(engine: &Engine, value: &Value) -> String {
    match value {
        Value::Boolean(_) => "bool".into(),
        Value::Integer(_) | Value::Number(_) => "double".into(),
        Value::Function(_) => "Function".into(),
        Value::Table(table) if table.is_empty() || table.raw_len() > 0 => "Array".into(),
        Value::Table(_) => "Dictionary".into(),
        other => conductor_datatypes::type_name(engine.lua(), other),
    }
}

impl Call<'_> {
    pub(crate) fn uncast(self, index: usize, wanted: &str) -> Raise {
        match self.value(index) {
            Ok(value) if !value.is_nil() => {
                let found = variant_name(self.engine, &value);
                format!("Unable to cast {found} to {wanted}").into()
            }
            _ => self.miscast(index, wanted),
        }
    }

    pub(crate) fn int64(self, index: usize) -> Result<i64, Raise> {
        let number = self.number(index).map_err(|_| self.uncast(index, "int64"));
        Ok(number?.round() as i64)
    }

    pub(crate) fn int_or(self, index: usize, default: i64) -> Result<i64, Raise> {
        let number = self.optional_number(index);
        let number = number.map_err(|_| self.uncast(index, "int"))?;
        Ok(number.map_or(default, |it| it as i64))
    }

    pub(crate) fn string(self, index: usize) -> Result<String, Raise> {
        Ok(self.text(index)?.into_owned())
    }

    pub(crate) fn string_or(self, index: usize, default: &str) -> Result<String, Raise> {
        match self.is_nil(index) {
            true => Ok(default.to_owned()),
            false => self.string(index),
        }
    }

    pub(crate) fn present(self, index: usize) -> Result<Value, Raise> {
        match self.value(index)? {
            Value::Nil => Err(self.miscast(index, "Variant")),
            value => Ok(value),
        }
    }

    pub(crate) fn handler(self, index: usize) -> Result<mlua::Function, Raise> {
        (self.function(index)).map_err(|_| self.uncast(index, "Function"))
    }

    pub(crate) fn dictionary(self, index: usize) -> Result<Table, Raise> {
        match self.value(index)? {
            Value::Table(table) if table.raw_len() == 0 => Ok(table),
            _ => Err(self.uncast(index, "Dictionary")),
        }
    }

    pub(crate) fn array(self, index: usize) -> Result<Vec<Value>, Raise> {
        match self.value(index)? {
            Value::Table(table) => Ok(table.sequence_values().collect::<Result<_, _>>()?),
            _ => Err(self.uncast(index, "Array")),
        }
    }

    pub fn item_of(self, index: usize, family: &str) -> Result<EnumItem, Raise> {
        let item = enum_from_lua(self.engine.lua(), &self.value(index)?, family);
        item.ok_or_else(|| self.uncast(index, "token"))
    }

    pub(crate) fn instance_of_class(self, index: usize, class: &str) -> Result<InstanceId, Raise> {
        let id = self.instance(index)?;
        match self.engine.class_of(id) {
            found if found.is_a(class) => Ok(id),
            found => Err(format!("Unable to cast {} to {class}", found.name).into()),
        }
    }

    /// Raises `refusal` on the other side.
    pub(crate) fn only_on(self, side: Side, refusal: &str) -> Result<(), Raise> {
        match self.engine.side == side {
            true => Ok(()),
            false => Err(refusal.into()),
        }
    }
}
