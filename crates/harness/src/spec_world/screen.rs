//! What a player can read on their screen.

use conductor_engine::{Call, Raise, ShownText};
use mlua::Value;

use super::{Method, client::Guest};

pub const SCREEN: &[Method<Guest>] = &[
    ("find", |_, it, call| {
        let wanted = call.text(1)?;
        let Some(shown) = texts(it, call)?
            .into_iter()
            .rfind(|it| it.text.trim() == wanted.trim())
        else {
            return call.give(Value::Nil);
        };
        let (corner, size) = (shown.bounds.min, shown.bounds.size());
        let numbers = [
            ("x", corner.x),
            ("y", corner.y),
            ("width", size.x),
            ("height", size.y),
        ];
        let table = call.engine.lua().create_table_from(numbers)?;
        table.set("path", shown.path)?;
        call.give(Value::Table(table))
    }),
    ("texts", |_, it, call| {
        let texts = texts(it, call)?.into_iter().map(|it| it.text);
        call.give(Value::Table(call.engine.lua().create_sequence_from(texts)?))
    }),
];

fn texts(guest: &Guest, call: Call) -> Result<Vec<ShownText>, Raise> {
    (guest.client.engine().shown_texts()).map_err(|refusal| call.raise(refusal))
}
