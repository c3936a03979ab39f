//! Schemas that would pass Luau's limits on locals, registers or nesting if written out plainly.

use conductor_net::{api::Target, luau, model::Side};

use crate::{
    game::{game, module, schema},
    random,
};

fn repeated(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(", ")
}

/// The last event of the schema is `Last`, from the client.
#[track_caller]
fn round_trips(declarations: &str, data: &str) {
    let text = format!(
        "{declarations}\nevent Last {{ From: Client, Type: Reliable, Call: SingleSync, Data: {data} }}"
    );
    let make = "local Values, events = require(Shared.Values), require(Shared.Types).events
        local data, sent = events[#events].data, {}
        local world = { random = Random.new(1), items = 1, instance = function() return workspace end }
        for index, type in data do sent[index] = Values.make(type, world) end ";
    let server = format!(
        "{make} Net.Last.On(function(_, ...)
            for index, type in data do assert(Values.isSame(type, sent[index], (select(index, ...)))) end print('same') end)"
    );
    let game = game(
        &text,
        &server,
        &format!("{make} Net.Last.Fire(table.unpack(sent, 1, #data))"),
    )
    .file("shared/Values.luau", random::VALUES)
    .file(
        "shared/Types.luau",
        &format!("return {}", random::descriptions(&schema(&text))),
    );
    assert_eq!(game.with_players(1).log(2.0), ["same"]);
}

#[test]
fn wide_structs_sets_and_tuples_load() {
    let kinds = [
        "CFrame",
        "string",
        "boolean",
        "Instance?",
        "vector(0..1)[]",
        "unknown",
    ];
    let fields = repeated(420, |it| format!("f{it}: {}", kinds[it % kinds.len()]));
    let flags = repeated(300, |it| format!("f{it}"));
    let declarations = format!("struct Wide {{ {fields}, flags: set {{ {flags} }} }}");
    round_trips(&declarations, "Wide[1]");
    let heavy = format!(
        "struct Heavy {{ {} }}",
        repeated(9, |it| format!("f{it}: CFrame"))
    );
    round_trips(&heavy, &format!("({})", repeated(32, |_| "Heavy".into())));
}

#[test]
fn many_events_enums_and_variants_load() {
    let events = (0..300).map(|it| {
        format!("event E{it} {{ From: Client, Type: Reliable, Call: SingleSync, Data: enum {{ A{it} }} }}\n")
    });
    let members = repeated(1500, |it| format!("M{it}"));
    let variants = repeated(1100, |it| format!("V{it} {{ a: u8 }}"));
    round_trips(
        &events.collect::<String>(),
        &format!("(enum {{ {members} }}, enum \"kind\" {{ {variants} }}[9])"),
    );
}

#[test]
fn many_large_types_load() {
    let fields = |it: usize| format!("S{it}: struct {{ ..Heavy, own{it}: u8 }}?");
    let heavy = repeated(10, |it| format!("f{it}: CFrame"));
    let text = format!(
        "struct Heavy {{ {heavy} }} export struct All {{ {} }}",
        repeated(501, fields)
    );
    // It is larger than a script of a game may be here, so it is loaded directly.
    let types = luau::module(&schema(&text), Target::Types, "");
    let code = format!(
        "local Types = (function() {types} end)() return buffer.len(Types.All.Write({{}}))"
    );
    let live = game("", "", "").with_players(0);
    let code = code.replace("export type", "type");
    assert_eq!(
        live.server.engine().lua().load(code).eval::<u32>().unwrap(),
        501
    );
}

#[test]
fn deep_types_load() {
    let nest = |inner, _| format!("struct {{ a: CFrame, b: {inner}[1] }}");
    round_trips("", &(0..15).fold("u8".to_owned(), nest));
}

#[test]
fn output_is_linear_in_the_schema() {
    let size = |levels: usize| {
        let level = |it: usize| {
            format!(
                "struct S{} {{ a: struct {{ ..S{it} }}?, b: struct {{ ..S{it} }}? }}\n",
                it + 1
            )
        };
        let levels_text: String = (0..levels).map(level).collect();
        let text = format!(
            "struct S0 {{ a: u8 }}\n{levels_text}function Get {{ Yield: Coroutine, Data: S{levels}, Return: S{levels} }}"
        );
        module(&text, Side::Client).len()
    };
    let (none, some, twice) = (size(0), size(7), size(14));
    assert!(twice - some < 3 * (some - none), "{none} {some} {twice}");
}
