use conductor_net::Reading;

use crate::{brief, event, promises::Memory};

fn read(files: &[(&str, &str)]) -> Reading {
    Memory(
        files
            .iter()
            .map(|(name, text)| (*name, text.as_bytes()))
            .collect(),
    )
    .reading()
}

#[test]
fn an_import_is_a_scope_named_after_its_file() {
    let part = format!("option Casing = Snake type T = u8 {}", event("E", "T"));
    let reading = read(&[
        (
            "main",
            "type T = u16 import './my-lib.txt' scope S { import 'my-lib' as L } import 'my-lib' as 'Q' type U = S.L.T",
        ),
        ("my-lib.blink", &part),
    ]);
    assert_eq!(brief(&reading.findings), [""; 0]);
    let schema = &reading.schema;
    assert_eq!(
        schema
            .events
            .iter()
            .map(|it| it.name.dotted())
            .collect::<Vec<_>>(),
        ["my-lib.E", "S.L.E", "Q.E"]
    );
    assert_eq!(schema.declarations[1].type_name, "my_lib_T");
    assert_eq!(schema.options.casing, conductor_net::model::Casing::Pascal);
    assert_eq!(reading.sources, ["main", "my-lib.blink"]);
}

#[test]
fn extensions_are_tried_in_blinks_order() {
    let all = [
        ("main", "import 'a.x'"),
        ("a.x", ""),
        ("a.blink", ""),
        ("a.txt", ""),
        ("a", ""),
    ];
    for count in 2..=all.len() {
        assert_eq!(read(&all[..count]).sources[1], all[count - 1].0);
    }
}

#[test]
fn a_fault_in_an_import_is_reported_once_in_its_own_file() {
    let reading = read(&[
        (
            "main",
            "type T = u8 import 'a' import 'a' as b type U = a.V",
        ),
        ("a", "\ntype V = T"),
    ]);
    assert_eq!(brief(&reading.findings), ["2:10 there is no type `T`"]);
    assert_eq!(reading.findings[0].location.file, "a");
}

#[test]
fn circles_missing_files_and_other_encodings_are_named() {
    let reading = read(&[
        ("main", "import 'a'"),
        ("a", "import 'b'"),
        ("b", "import 'a'"),
    ]);
    assert_eq!(
        brief(&reading.findings),
        ["1:8 this import goes in a circle: a -> b -> a"]
    );

    let reading = read(&[
        ("main", "import 'shop' type A = shop.Item"),
        ("Shop.blink", ""),
    ]);
    assert_eq!(
        brief(&reading.findings),
        ["1:8 there is no file `shop` to import"]
    );
    assert_eq!(
        reading.findings[0].help,
        "write `Shop`, in the letter case of the file"
    );

    let reading = Memory(vec![("main", b"import 'a'"), ("a", b"\xff\xfet\0y\0")]).reading();
    assert_eq!(brief(&reading.findings), ["1:1 this file is UTF-16 text"]);
}

#[test]
fn an_option_of_ours_is_not_ignored_in_silence() {
    let reading = read(&[("main", "import 'a'"), ("a", "option EventsPerSecond = 5")]);
    assert_eq!(
        brief(&reading.findings),
        ["1:8 `EventsPerSecond` does nothing in an imported file"]
    );
}
