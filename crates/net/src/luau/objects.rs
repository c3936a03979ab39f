//! The table of methods for each event, function and export: a call to the machinery, with the
//! reader or the writer as its argument.

use super::{
    budget,
    code::{Spot, number, quoted, table},
    read::{self, Reader},
    shared::Shared,
    stand_in,
    write::{self, Policy, Writer},
};
use crate::{
    api::Verb,
    layout::{Dialect, Ids, Layouts, Part, UNRELIABLE_BYTES, id_bytes},
    model::{Budget, Call, Schema, Side, TypeId, Yield},
};

pub struct Objects<'a> {
    schema: &'a Schema,
    layouts: Layouts<'a>,
    ids: Ids,
    /// What one player may send in a second, over all events.
    bytes_per_second: u64,
    pub shared: Shared,
}

/// An event, or one half of a call.
struct Message<'a> {
    name: String,
    id: usize,
    from: Side,
    data: &'a [TypeId],
    budget: Budget,
    kind: Kind,
}

#[derive(PartialEq)]
enum Kind {
    Batched,
    Unreliable,
    /// The number of the call follows the data.
    Call,
}

impl<'a> Objects<'a> {
    pub fn new(schema: &'a Schema) -> Self {
        Self {
            schema,
            layouts: Layouts::new(schema),
            ids: Ids::of(schema),
            bytes_per_second: budget::bytes_per_second(schema),
            shared: Shared::default(),
        }
    }

    pub fn event(&mut self, index: usize, side: Side) -> String {
        let event = &self.schema.events[index];
        let message = Message {
            name: event.name.dotted(),
            id: self.ids.events[index],
            from: event.from,
            data: &event.data,
            budget: event.budget,
            kind: if event.reliable {
                Kind::Batched
            } else {
                Kind::Unreliable
            },
        };
        let name = quoted(&message.name);
        match (event.from == side, event.reliable) {
            (true, true) => return format!("reliableSender({name}, {})", self.batched(&message)),
            (true, false) => return format!("unreliableSender({name}, {})", self.alone(&message)),
            _ => {}
        }
        let routes = if event.reliable {
            "reliableRoutes"
        } else {
            "unreliableRoutes"
        };
        let arity = event.data.len() + usize::from(side == Side::Server);
        let (route, read) = (
            format!("{routes}, {}, {name}, {arity}", message.id),
            self.reader(&message),
        );
        let (mode, is_sync) = match event.call {
            Call::Polling => return format!("polled({route}, {read})"),
            Call::SingleSync => ("Single", true),
            Call::SingleAsync => ("Single", false),
            Call::ManySync => ("Many", true),
            Call::ManyAsync => ("Many", false),
        };
        let warns = is_sync && self.schema.options.sync_validation;
        format!("listened({route}, \"{mode}\", {warns}, {read})")
    }

    pub fn function(&mut self, index: usize, side: Side) -> String {
        let function = &self.schema.functions[index];
        let half = |id, from, data, budget| Message {
            name: function.name.dotted(),
            id,
            from,
            data,
            budget,
            kind: Kind::Call,
        };
        let request = half(
            self.ids.requests[index],
            Side::Client,
            &function.data,
            function.budget,
        );
        let reply = half(
            self.ids.replies[index],
            Side::Server,
            &function.returns,
            Budget::default(),
        );
        let name = quoted(&request.name);
        if side == Side::Server {
            let (read, write) = (self.reader(&request), self.batched(&reply));
            let arity = function.data.len() + 2;
            return format!("answered({}, {name}, {arity}, {read}, {write})", request.id);
        }
        let by = match function.yields {
            Yield::Coroutine => "byCoroutine",
            Yield::Future => "byFuture(Future)",
            Yield::Promise => "byPromise(Promise)",
        };
        let (timeout, blank) = (
            number(function.timeout),
            stand_in::function(self.schema, &function.returns),
        );
        let (write, read) = (self.batched(&request), self.reader(&reply));
        format!(
            "invoked({}, {name}, {timeout}, {by}, {blank}, {write}, {read})",
            reply.id
        )
    }

    pub fn export(&mut self, index: usize) -> String {
        let (declaration, casing) = (&self.schema.declarations[index], self.schema.options.casing);
        let part = self
            .layouts
            .stored(declaration.export.unwrap_or(declaration.body));
        let name = declaration.name.dotted();
        let [read_name, write_name] = [Verb::Read, Verb::Write].map(|it| it.name(casing));

        let mut reader = Reader::new(&mut self.shared, Dialect::Stored, false);
        reader.code.open("function(input: any): ...any");
        let field = quoted(&format!("{name}.{read_name}"));
        let statement =
            format!("return invalid(input, \"a buffer\", \"%*: the argument\", {field})");
        reader.code.when("type(input) ~= \"buffer\"", statement);
        reader.code.line("local at, size = 0, buffer.len(input)");
        let value = reader.block(&part, &read::Path::new(&name));
        reader.code.line(format!("return {value}"));
        reader.code.close();
        let read = reader.code.finish();

        let mut writer = self.writer(
            Dialect::Stored,
            Side::Server,
            &format!("{name}.{write_name}"),
        );
        writer.code.open("function(value: any): ...any");
        begin(&mut writer, "scratch", &part, false);
        writer.block(&part, "value", &write::Path::new("value"));
        writer
            .code
            .line("box.used, box.slots = at, 0\nreturn take(box)");
        writer.code.close();
        let write = writer.code.finish();
        let methods = table(&[
            format!("{read_name} = {read}"),
            format!("{write_name} = {write}"),
        ]);
        format!("exported({methods})")
    }

    fn reader(&mut self, message: &Message) -> String {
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
            reader.code.line("local mine = turn");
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
            let is_spent = if from_client {
                " or source.events < 1"
            } else {
                ""
            };
            let differs = format!("buffer.readu8(input, at) ~= {}", message.id);
            code.when(
                format!("at >= size or turn ~= mine or {differs}{is_spent}"),
                "return",
            );
            if from_client {
                code.line("source.events -= 1");
            }
            code.line("at += 1");
            code.close();
        }
        code.line("return");
        code.close();
        reader.code.finish()
    }

    fn writer(&mut self, dialect: Dialect, from: Side, name: &str) -> Writer<'_> {
        let policy = Policy {
            dialect,
            from_client: from == Side::Client,
            validates: self.schema.options.write_validations,
        };
        Writer::new(&mut self.shared, policy, quoted(name))
    }

    /// A writer that appends to the batch. On the server, its first parameter says to whose.
    fn batched(&mut self, message: &Message) -> String {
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
    fn alone(&mut self, message: &Message) -> String {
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
fn begin(writer: &mut Writer, chosen_box: &str, part: &Part, appends: bool) {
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
    use crate::layout::Shape;
    match &part.shape {
        Shape::Record(_) => (part.children().iter()).all(|it| !it.is_outlined() && is_flat(it)),
        Shape::Booleans(_) => false,
        _ => !part.has_tail() && part.children().is_empty(),
    }
}
