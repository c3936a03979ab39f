//! The table of methods for each event, function and export: a call to the machinery, with the
//! reader or the writer as its argument.

use super::{
    budget,
    code::{number, quoted, table},
    messages::{Kind, Message, begin},
    read::{self, Reader},
    shared::Shared,
    stand_in, write,
};
use crate::{
    api::Verb,
    layout::{Dialect, Ids, Layouts},
    model::{Budget, Call, Schema, Side, Yield},
};

pub struct Objects<'a> {
    pub schema: &'a Schema,
    pub layouts: Layouts<'a>,
    ids: Ids,
    /// What one player may send in a second, over all events.
    pub bytes_per_second: u64,
    pub shared: Shared,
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
        let (route, read) = (self.spec(&message), self.reader(&message));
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
        if side == Side::Server {
            let (read, write) = (self.reader(&request), self.batched(&reply));
            return format!("answered({}, {read}, {write})", self.spec(&request));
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
            "invoked({}, {timeout}, {by}, {blank}, {write}, {read})",
            self.spec(&reply)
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
        format!("table.freeze({methods})")
    }
}
