use crate::promises::{Memory, OUTPUTS};

const SCHEMA: &str = r#"
option PromiseLibrary = "Promise"
struct Map { name: string, ["a \"b\""]: u8?, counts: map { [string]: u8 } }
export enum Kind = { Info, "it's" }
struct Box<T> { items: T[] }
scope Shop {
    enum Act = "type" { Buy { id: u16 }, Leave {} }
    event Acted { From: Client, Type: Reliable, Call: Polling, Data: (Act, enum { a, b }[], u8?[]) }
    function delete { Yield: Promise, Data: Box<Kind>, Return: Map }
}
event Tick { From: Server, Type: Unreliable, Call: ManySync }
function Both { Yield: Coroutine, Return: (vector, Instance(Part)) }
"#;

#[test]
fn both_sides_are_declared_from_the_api_of_the_luau() {
    let text = format!("{OUTPUTS}{SCHEMA}");
    let reading = Memory(vec![("main", text.as_bytes())]).reading();
    assert!(reading.findings.is_empty(), "{:?}", reading.findings);
    let declarations = reading.outputs.iter().filter(|it| it.is_typescript);
    let both: Vec<String> = declarations
        .map(|it| format!("=== {}\n{}", it.path, reading.render(it, "main")))
        .collect();
    insta::assert_snapshot!(both.join("\n"));
}

#[test]
fn output_paths_follow_blinks_rules() {
    let text = "option Typescript = true option ServerOutput = 'a/init.lua' option ClientOutput = 'Net.client.luau' option TypesOutput = 'T.lua'";
    let reading = Memory(vec![("main", text.as_bytes())]).reading();
    let paths: Vec<&str> = reading.outputs.iter().map(|it| &*it.path).collect();
    assert_eq!(
        paths,
        [
            "a/init.luau",
            "a/index.d.ts",
            "Net.client.luau",
            "Net.client.d.ts",
            "T.lua"
        ]
    );
}
