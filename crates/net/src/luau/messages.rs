//! The function that reads one kind of message, and the one that writes it.

use super::{
    code::{Spot, quoted},
    objects::Objects,
    read::Reader,
    write::{Policy, Writer},
};
use crate::{
    layout::{Dialect, Layouts, Part, Shape, UNRELIABLE_BYTES, id_bytes},
    model::{Budget, Side, TypeId},
};

/// An event, or one half of a call.
pub struct Message<'a> {
    pub name: String,
    pub id: usize,
    pub from: Side,
    pub data: &'a [TypeId],
    pub budget: Budget,
    pub kind: Kind,
}

#[derive(PartialEq)]
pub enum Kind {
    Batched,
    Unreliable,
    /// The number of the call follows the data.
    Call,
}

impl Objects<'_> {
    /// What the machinery needs to know of a message that it receives.
    pub fn spec(&mut self, message: &Message) -> String {
        let (bytes, id) = (self.layouts.arguments(message.data).size.bytes, message.id);
        let is_call = message.kind == Kind::Call;
        let [least, most] = [(bytes.least, 1), (bytes.greatest, 3)].map(|(data, call)| {
            data.saturating_add(id_bytes(id).len() as u64 + if is_call { call } else { 0 })
        });
        let arity =
            message.data.len() + usize::from(message.from == Side::Client) + usize::from(is_call);
        let (name, is_reliable) = (quoted(&message.name), message.kind != Kind::Unreliable);
        format!(
            "{{ name = {name}, id = {id}, isReliable = {is_reliable}, arity = {arity}, least = {least}, most = {} }}",
            most.min(u32::MAX.into())
        )
    }

    pub fn reader(&mut self, message: &Message) -> String {
        let part = self.layouts.arguments(message.data);
        let from_client = message.from == Side::Client;
        let mut reader = Reader::new(&mut self.shared, Dialect::Wire, from_client);
        let player = if from_client { ", player: any" } else { "" };
        reader.code.open(format!(
            "function(route: Net__Route, input: buffer, at: number, size: number{player}): ...any"
        ));
        // One event often comes many times in a row, and a loop here costs less than a call for each.
        let has_unknown = part.size.side.greatest == u64::MAX;
        let loops =
            message.kind == Kind::Batched && id_bytes(message.id).len() == 1 && !has_unknown;
        if loops {
            reader.code.line(match from_client {
                true => "local mine, from, events = turn, source, source.events",
                false => "local mine = turn",
            });
            reader.code.open("while true do");
        }
        reader.code.line("start = at");
        let values = reader.arguments(&part, &Layouts::argument_names(message.data.len()));
        let mut may_refuse = reader.may_refuse;
        let code = &mut reader.code;
        // Once the cursor has moved, an error is a listener's.
        let values = values
            .into_iter()
            .map(|value| match value.contains(['(', '{']) {
                true => code.local("value", value),
                false => value,
            });
        let values: Vec<_> = values.collect();
        let call = (message.kind == Kind::Call).then_some("call");
        if call.is_some() {
            code.line("local call = takeCall(input, at, size)");
            code.when("not call", "return");
        } else {
            code.line("cursor = at");
        }
        if message.budget != Budget::default() {
            // Not `math.huge`, which no time at all would multiply into NaN.
            let limits = [
                message.budget.events_per_second,
                message.budget.bytes_per_second,
            ];
            let [events, bytes] = limits.map(|it| it.unwrap_or(u32::MAX));
            code.line(format!("charge({events}, {bytes})"));
            may_refuse = true;
        }
        if may_refuse {
            code.when("fault", format!("return discard({})", call.unwrap_or("")));
        }
        let firsts = from_client.then_some("player").into_iter().chain(call);
        let arguments: Vec<_> = firsts.chain(values.iter().map(String::as_str)).collect();
        code.line(format!("route.deliver({})", arguments.join(", ")));
        if loops {
            let is_spent = if from_client { " or events < 1" } else { "" };
            let differs = format!("buffer.readu8(input, at) ~= {}", message.id);
            code.when(
                format!("at >= size or turn ~= mine or {differs}{is_spent}"),
                "return",
            );
            if from_client {
                code.line("events -= 1\nfrom.events = events");
            }
            code.line("at += 1");
            code.close();
        } else {
            code.line("return");
        }
        code.close();
        reader.code.finish()
    }

    pub fn writer(&mut self, dialect: Dialect, from: Side, name: &str) -> Writer<'_> {
        let policy = Policy {
            dialect,
            from_client: from == Side::Client,
            validates: self.schema.options.write_validations,
        };
        Writer::new(&mut self.shared, policy, quoted(name))
    }

    /// A writer that appends to the batch. On the server, its first parameter says to whose.
    pub fn batched(&mut self, message: &Message) -> String {
        let (part, name) = (self.layouts.arguments(message.data), quoted(&message.name));
        let most = (message.budget.bytes_per_second).map_or(self.bytes_per_second, u64::from);
        let mut writer = self.writer(Dialect::Wire, message.from, &message.name);
        if message.from == Side::Server {
            writer.code.open(signature(Some("target"), message));
            begin(
                &mut writer,
                &format!(
                    "boxes[target]\nif not box or box.seen ~= everyone.used then\n\tbox = open(target, {name})\nend"
                ),
                &part,
                true,
            );
        } else {
            writer.code.open(signature(None, message));
            begin(&mut writer, "outbox", &part, true);
        }
        body(&mut writer, message, &part);
        if message.from == Side::Client && part.packet_size(message.id).greatest > most {
            let statement = format!("return overBudget({name}, at - box.used, {most})");
            writer
                .code
                .when(format!("at - box.used > {most}"), statement);
        }
        writer.code.line(match part.has_slots() {
            true => "box.used, box.slots = at, filled\nreturn",
            false => "box.used = at\nreturn",
        });
        writer.code.close();
        writer.code.finish()
    }

    /// A writer that returns the arguments of a remote.
    pub fn alone(&mut self, message: &Message) -> String {
        let (part, id) = (self.layouts.arguments(message.data), id_bytes(message.id));
        let mut writer = self.writer(Dialect::Wire, message.from, &message.name);
        writer.code.open(signature(None, message));
        let packet = if is_flat(&part) {
            writer.code.line(format!(
                "local out = buffer.create({})",
                part.head + id.len() as u64
            ));
            if part.has_slots() {
                let slots = part.size.slots.least;
                writer.code.line(format!(
                    "local list: {{ any }}, filled = table.create({slots}), 0"
                ));
            }
            writer.arguments(&id, &part, &Spot::at("0"));
            if part.has_slots() { "out, list" } else { "out" }
        } else {
            begin(&mut writer, "scratch", &part, false);
            body(&mut writer, message, &part);
            let filled = if part.has_slots() { "filled" } else { "0" };
            writer
                .code
                .line(format!("box.used, box.slots = at, {filled}"));
            "take(box)"
        };
        writer.code.line(
            match part.packet_size(message.id).greatest > UNRELIABLE_BYTES {
                true => format!(
                    "return checkUnreliable({}, {packet})",
                    quoted(&message.name)
                ),
                false => format!("return {packet}"),
            },
        );
        writer.code.close();
        writer.code.finish()
    }
}

fn signature(first: Option<&str>, message: &Message) -> String {
    let names = Layouts::argument_names(message.data.len());
    let names = first.into_iter().chain(names.iter().map(String::as_str));
    let parameters: Vec<_> = names.map(|name| format!("{name}: any")).collect();
    format!("function({}): ...any", parameters.join(", "))
}

/// Declares a writer's variables, at the end of what the box holds or at its start.
pub fn begin(writer: &mut Writer, chosen_box: &str, part: &Part, appends: bool) {
    let (at, filled) = if appends {
        ("box.used", "box.slots")
    } else {
        ("0", "0")
    };
    writer.code.line(format!("local box = {chosen_box}"));
    writer.code.line(format!(
        "local out: buffer, at: number, room: number = box.bytes, {at}, box.room"
    ));
    if part.has_slots() {
        writer
            .code
            .line(format!("local list, filled = box.side, {filled}"));
    }
}

fn body(writer: &mut Writer, message: &Message, part: &Part) {
    let id = id_bytes(message.id);
    let head = writer.reserve(part.head + id.len() as u64);
    writer.arguments(&id, part, &head);
}

/// It is all head, and its writer calls no other.
fn is_flat(part: &Part) -> bool {
    match &part.shape {
        Shape::Record(_) => (part.children().iter()).all(|it| !it.is_outlined() && is_flat(it)),
        Shape::Booleans(_) => false,
        _ => !part.has_tail() && part.children().is_empty(),
    }
}
