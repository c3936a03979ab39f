//! JSON text as Luau values.
//!
//! serde_json checks each string and number, but rounds some numbers to a neighbour and stops at a
//! depth that Roblox accepts, and a saved value must come back exactly.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use mlua::{Lua, Table, Value};

use super::NESTING;
use crate::{Engine, Raise};

const INVALID: &str = "Can't parse JSON";

struct Decoder<'a> {
    lua: &'a Lua,
    rest: &'a str,
}

impl Engine {
    pub fn parse_json(&self, text: &str) -> Result<Value, Raise> {
        let lua = self.lua();
        let mut decoder = Decoder { lua, rest: text };
        let value = decoder.value(0)?;
        decoder.skip_space();
        match decoder.rest {
            "" => Ok(value),
            _ => Err(INVALID.into()),
        }
    }
}

impl Decoder<'_> {
    fn skip_space(&mut self) {
        self.rest = self.rest.trim_start_matches([' ', '\t', '\n', '\r']);
    }

    fn take(&mut self, token: &str) -> bool {
        self.skip_space();
        let rest = self.rest.strip_prefix(token);
        rest.inspect(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, token: &str) -> Result<(), Raise> {
        self.take(token).then_some(()).ok_or_else(|| INVALID.into())
    }

    fn value(&mut self, depth: usize) -> Result<Value, Raise> {
        match () {
            () if depth > NESTING + 2 => Err(INVALID.into()),
            () if self.take("[") => self.array(depth),
            () if self.take("{") => self.object(depth),
            () if self.take("null") => Ok(Value::Nil),
            () if self.take("true") => Ok(Value::Boolean(true)),
            () if self.take("false") => Ok(Value::Boolean(false)),
            () if self.rest.starts_with('"') => self.text(),
            () => self.number(),
        }
    }

    fn text(&mut self) -> Result<Value, Raise> {
        self.skip_space();
        let mut texts = serde_json::Deserializer::from_str(self.rest).into_iter::<String>();
        let text = texts.next().and_then(Result::ok).ok_or(INVALID)?;
        self.rest = &self.rest[texts.byte_offset()..];
        Ok(Value::String(self.lua.create_string(text)?))
    }

    fn number(&mut self) -> Result<Value, Raise> {
        let end = (self.rest).find(|it| !matches!(it, '0'..='9' | '-' | '+' | '.' | 'e' | 'E'));
        let (digits, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest;
        serde_json::from_str::<f64>(digits).map_err(|_| INVALID)?;
        Ok(Value::Number(digits.parse().map_err(|_| INVALID)?))
    }

    fn items(
        &mut self,
        close: &str,
        mut item: impl FnMut(&mut Self) -> Result<(), Raise>,
    ) -> Result<(), Raise> {
        if self.take(close) {
            return Ok(());
        }
        item(self)?;
        while self.take(",") {
            item(self)?;
        }
        self.expect(close)
    }

    fn array(&mut self, depth: usize) -> Result<Value, Raise> {
        let (table, mut index) = (self.lua.create_table()?, 0);
        let mut has_holes = false;
        self.items("]", |this| {
            let item = this.value(depth + 1)?;
            (index, has_holes) = (index + 1, has_holes || item.is_nil());
            Ok(table.raw_set(index, item)?)
        })?;
        if !has_holes {
            return Ok(Value::Table(table));
        }
        // The length of a table with holes follows the size that it was made with.
        let sized = self.lua.create_table_with_capacity(index, 0)?;
        table.for_each(|index: usize, item: Value| sized.raw_set(index, item))?;
        Ok(Value::Table(sized))
    }

    fn object(&mut self, depth: usize) -> Result<Value, Raise> {
        let is_tagged = self.rest.starts_with(r#""m":null,"t":"#);
        let table = self.lua.create_table()?;
        self.items("}", |this| {
            let key = this.text()?;
            this.expect(":")?;
            Ok(table.raw_set(key, this.value(depth + 1)?)?)
        })?;
        let meant = is_tagged.then(|| self.untag(&table)).flatten();
        Ok(meant.unwrap_or(Value::Table(table)))
    }

    /// The buffer, infinity or NaN that the object stands for.
    fn untag(&self, table: &Table) -> Option<Value> {
        let field = |name| table.raw_get::<String>(name).ok();
        match &*field("t")? {
            "numeric" => field("v")?.parse().ok().map(Value::Number),
            "buffer" => {
                let bytes = BASE64_STANDARD.decode(field("base64")?).ok()?;
                self.lua.create_buffer(bytes).ok().map(Value::Buffer)
            }
            _ => None,
        }
    }
}
