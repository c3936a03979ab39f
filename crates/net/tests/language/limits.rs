use crate::{
    accepted, brief, event, findings,
    promises::{Memory, OUTPUTS},
    refused,
};

/// `first`, then `next` for each level, with `#` for its number and `@` for the one before.
fn chain(first: &str, next: &str, levels: usize) -> String {
    let level = |n: usize| {
        next.replace('#', &n.to_string())
            .replace('@', &(n - 1).to_string())
            + "\n"
    };
    format!("{first}\n{}", (1..=levels).map(level).collect::<String>())
}

fn output_size(text: &str) -> usize {
    let text = format!("{OUTPUTS}{text}");
    let reading = Memory(vec![("main", text.as_bytes())]).reading();
    assert!(!reading.has_errors(), "{:?}", brief(&reading.findings));
    reading
        .outputs
        .iter()
        .map(|it| reading.render(it, "main").len())
        .sum()
}

#[test]
fn ten_times_the_generic_uses_make_ten_times_the_output() {
    let pair = format!("struct Item# {{ id: u8 }} {}", event("Send#", "Box<Item#>"));
    let [small, large] =
        [20, 200].map(|uses| output_size(&chain("struct Box<T> { value: T }", &pair, uses)));
    assert!(large < small * 11, "{small} {large}");
}

#[test]
fn a_type_that_doubles_at_each_level_is_stored_and_written_once() {
    for (first, next, used) in [
        ("struct A0 { a: u8 }", "struct A# { a: A@?, b: A@? }", "A14"),
        (
            "struct A0<T> { a: T }",
            "struct A#<T> { a: A@<T>?, b: A@<T>? }",
            "A14<u8>",
        ),
    ] {
        let text = chain(first, next, 14) + &event("E", used);
        assert!(accepted(&text).types.iter().len() < 500);
        assert!(output_size(&text) < 400_000);
    }
}

#[test]
fn generics_that_truly_multiply_are_refused() {
    let wrappers =
        "struct L<T> { l: T } struct R<T> { r: T } struct M<T> { m: T } struct A0<T> { a: T }";
    let text = chain(
        wrappers,
        "struct A#<T> { a: A@<L<T>>, b: A@<R<T>>, c: A@<M<T>> }",
        14,
    );
    refused(&text, "passes 1000000 parts");
    let text = chain(
        "struct A0<T> { a: T }",
        "struct A#<T> { ..A@<struct { a: T, b: T }> }",
        28,
    );
    refused(&text, "passes 1000000 parts");
}

#[test]
fn deep_nesting_is_refused_without_a_deep_stack() {
    let deep = 20_000;
    refused(
        &format!(
            "type A = {}u8{}",
            "struct { a: ".repeat(deep),
            " }".repeat(deep)
        ),
        "nested over 32",
    );
    refused(
        &format!("type A = u8{}", "[]".repeat(deep)),
        "nested over 32",
    );
    refused(
        &format!(
            "struct B<T> {{}} type A = {}u8{}",
            "B<".repeat(deep),
            ">".repeat(deep)
        ),
        "nested over 32",
    );
    refused(
        &(chain("", "scope S# {", deep) + &"}".repeat(deep)),
        "nested over 32",
    );
    refused(
        &chain("struct A0 {}", "struct A# { a: A@ }", deep),
        "nested over 32",
    );
    refused(
        &chain("struct A0<T> { a: T }", "type A#<T> = A@<T>", deep),
        "nested over 32",
    );
    accepted(&chain("type A0 = u8", "type A# = A@", 2_000));
}

#[test]
fn sizes_and_counts_have_limits() {
    refused(
        &format!("type {} = u8", "A".repeat(1_001)),
        "over 1000 bytes",
    );
    refused(
        &event("E", &format!("({})", "u8,".repeat(33))),
        "over 32 entries",
    );
    refused(&" ".repeat((4 << 20) + 1), "over 4 MiB");
    assert_eq!(findings(&"\\\"\n".repeat(1_500)).len(), 1_001);
    let found = findings(&chain("", "type A# = u8(9..1)", 1_500));
    assert_eq!(
        (found.len(), &*found[1_000]),
        (1_001, "1:1 500 more errors are not shown")
    );
}

#[test]
fn imports_that_double_at_each_level_are_refused() {
    let texts: Vec<(String, String)> = (0..25)
        .map(|n| {
            (
                format!("f{n}"),
                format!("import 'f{0}' as a import 'f{0}' as b", n + 1),
            )
        })
        .collect();
    let files = texts
        .iter()
        .map(|(name, text)| (name.as_str(), text.as_bytes()));
    let reading = Memory(files.chain([("f25", &b""[..])]).collect()).reading();
    assert!(
        matches!(&brief(&reading.findings)[..], [only] if only.contains("passes 2000 imports"))
    );
}
