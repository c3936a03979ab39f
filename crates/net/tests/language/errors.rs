use crate::{event, findings, refused};

#[test]
fn each_mistake_is_one_finding() {
    let cases = [
        ("type A = u8(5..1)", "range is empty"),
        ("type A = u8(300)", "beyond what the type holds"),
        ("type A = u8(0.5..2)", "whole numbers"),
        ("type A = u8[70000]", "beyond what the type holds"),
        ("type A = boolean(1)", "cannot have a range"),
        ("type A = Color3(0..1)", "cannot have a range"),
        ("type A = u8(1e3)", "neither a number nor a name"),
        ("type A = vector<string>", "cannot have this component"),
        ("type A = u8<Binary>", "cannot have this component"),
        ("type A = CFrame<f16, u8>", "Blink 0.18 swaps the two"),
        ("type A = B type B = u8", "no type `B`"),
        ("struct A { next: A? }", "no type `A`"),
        ("type A = X.B", "no scope `X`"),
        ("type u8 = u16", "built-in"),
        ("type A.B = u8", "cannot hold a dot"),
        ("type A = u8 scope S { type A = u8 }", "declared twice"),
        ("type A = u8 map B = A", "not a map"),
        ("type A = u8 struct B { ..A }", "only a struct"),
        (
            "struct A { a: u8 } struct B { a: u8, ..A }",
            "field `a` is here twice",
        ),
        ("enum A = {}", "empty"),
        ("enum A = { x, 'x' }", "member `x` is here twice"),
        ("set A = { x, x }", "flag `x` is here twice"),
        ("enum A = 'k' { V { k: u8 } }", "is the tag"),
        ("enum A = 'k' { V, W {} }", "expected `{`"),
        ("map A = { [u8]: u8? }", "cannot be optional"),
        (
            "map A<V> = { [u8]: V } type B = A<u8?>",
            "cannot be optional",
        ),
        (
            "struct A<T> {} type B = A",
            "takes 1 type argument, but has 0",
        ),
        ("export struct A<T> {}", "cannot be exported"),
        ("export type A = Instance", "gets no `Read` or `Write`"),
        ("export scope A {}", "only a type"),
        ("export type A = u8 scope A {}", "both an export"),
        ("scope StepReplication {}", "reserved"),
        ("option Casing = Snake scope on_refused {}", "reserved"),
        (
            "type A = u8 option Casing = Camel",
            "before all declarations",
        ),
        ("option Casing = 'Camel'", "cannot have this value"),
        ("option Colour = true", "no option `Colour`"),
        ("option Timeout = 0", "cannot have this value"),
        ("option ServerOutput = 'a/'", "not the path of a file"),
        (
            "option ServerOutput = 'A' option ClientOutput = 'a.lua'",
            "another of this schema's outputs",
        ),
        (
            "option TypesOutput = 'schema.blink'",
            "a part of the schema",
        ),
        ("function F { Yield: Future }", "Future library"),
        (
            "function F { Yield: Coroutine, yield: Coroutine }",
            "given twice",
        ),
        ("function F { Yeld: Coroutine }", "no key `Yeld`"),
        (
            "function F { Yield: Coroutine, Data: (u8, u8)[] }",
            "tuple cannot be",
        ),
        (
            "function F { Yield: Coroutine, Data: (a: u8) }",
            "have no names",
        ),
        ("function F = { Yield: Coroutine }", "expected `{`"),
        ("event E { From: Server, Type: Reliable }", "has no `Call`"),
        (
            "event E { From: Server, Type: Reliable, Call: Polling, EventsPerSecond: 1 }",
            "from the server",
        ),
        ("type A = u8 } type B = A", "expected a declaration"),
        ("scope A { type B = u8", "never closed"),
        ("scope A { struct B { a: u8", "never closed"),
        ("type A = u8 --[[ type B", "never closed"),
        ("option RemoteScope = \"open", "never closed"),
        ("type A = u8;", "`;` has no meaning"),
        ("struct A { é: u8 }", "only A to Z"),
        ("type\u{a0}A = u8", "no meaning"),
    ];
    for (text, part) in cases {
        refused(text, part);
    }
}

#[test]
fn one_run_finds_them_all_and_what_uses_a_broken_name_is_no_second_error() {
    let text = format!(
        "struct A {{\n  x: u8(9..1)\n  y: strng,\n  z: string(..5,\n  w: u8,\nenum B = {{ }}\nevnt C {{ }}\n{}{}",
        event("D", "(A, B[])"),
        event("E", "(u8 u8)").replace("Server", "Sever"),
    );
    let expected = [
        "1:10 this `{` is never closed",
        "2:8 this range is empty",
        "3:3 expected `,` or `}`, found `y`",
        "3:6 there is no type `strng`",
        "4:16 expected `)`, found `,`",
        "7:1 expected a declaration, found `evnt`",
        "9:17 `From` cannot have this value",
        "9:68 expected `,` or `)`, found `u8`",
    ];
    let mut found = findings(&text);
    let empty = found.remove(5);
    assert_eq!(empty, "6:10 this enum is empty, so no value can be sent");
    assert_eq!(found, expected);
    assert_eq!(findings(&text.replace('\n', "\r\n")), findings(&text));
}

#[test]
fn help_names_what_was_meant() {
    let help = |text| conductor_net::read_text(text).1.remove(0).help;
    assert_eq!(help("struct Item {} type A = Iten"), "did you mean `Item`?");
    assert_eq!(help("type A = Vector3"), "write `vector`");
    assert_eq!(
        help("option TypeScript = true"),
        "did you mean `Typescript`?"
    );
}
