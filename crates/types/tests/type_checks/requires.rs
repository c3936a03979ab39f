use conductor_types::{Options, check};

use crate::place::{Place, SOLVERS, with};

const COUNTER: &str = "export type Count = number\nreturn { start = 1 }";

#[test]
fn every_form_of_path_brings_the_module_s_types() {
    let main = r#"
        local Storage = game:GetService("ReplicatedStorage")
        local Code = Storage:WaitForChild("Code")
        local Counter = require(Code.Counter)
        local _count: Counter.Count = "one" --> TypeMismatch
        local _other: Counter.Other --> UnknownSymbol
        local _a: string = require(script.Parent["Counter"]).start --> TypeMismatch
        local _b: string = require(script:FindFirstAncestor("Code").Counter).start --> TypeMismatch
        local _c: string = require(Code:FindFirstChild("Counter")).start --> TypeMismatch
        local _d: string = require(workspace.Map.Counter).start --> TypeMismatch
        local _e: string = require("./Counter").start --> TypeMismatch
        local _f: string = require("@self/Counter").start --> TypeMismatch
        local _g: string = require("@game/Workspace/Map/Counter").start --> TypeMismatch
        local _h: string = require("@map/Counter").start --> TypeMismatch
        local _i: string = require(script.Parent.Data).start --> TypeMismatch
        return nil
    "#;
    let settings = r#"{ "languageMode": "strict", "aliases": { "map": "map" } }"#;
    Place::new(&[
        (".luaurc", settings),
        ("src/Main/init.luau", main),
        ("src/Main/Counter.luau", COUNTER),
        ("src/Counter.luau", COUNTER),
        ("src/Data.json", r#"{ "start": 1 }"#),
        ("map/Counter.luau", COUNTER),
    ])
    .assert_marks();
}

#[test]
fn a_module_that_cannot_be_read_is_any() {
    let uses = "
        type Plain = Mod.Thing
        type Generic<T> = Mod.Box<T, (T) -> ()> & { extra: number }
        local thing: Plain = Mod.make(Mod.a.b)
        local box: Generic<string> = Mod.box()
        local _ok, _message = pcall(function() return Mod.run(thing, box.value) end)
        local _control: string = 1 --> TypeMismatch
    ";
    let paths = [
        "script.Parent.Absent",
        "Outside.Deeper",
        "'./Absent'",
        "'no prefix'",
        "script.Parent.Broken",
        "script.Parent.Script",
        "script.Parent",
        "script.Parent:FindFirstChild(script.Name)",
        "1234567",
    ];
    let scripts: Vec<(String, String)> = (paths.iter().enumerate())
        .map(|(index, path)| {
            let outside = "local Outside = game:GetService('ServerStorage').Outside";
            let header = if path.contains("Outside") {
                outside
            } else {
                ""
            };
            let text = format!("{header}\nlocal Mod = require({path})\n{uses}");
            (format!("src/User{index}.server.luau"), text)
        })
        .collect();
    let mut files = vec![
        ("src/Broken.luau", "local wrong: string = 1\nreturn {"),
        ("src/Script.server.luau", "return 1"),
    ];
    files.extend(scripts.iter().map(|(path, text)| (&**path, &**text)));
    Place::new(&files).assert_marks();
}

#[test]
fn an_unknown_module_hides_only_its_own_types() {
    let main = "
        local Mod = require(script.Parent.Counter)
        do
            local Mod = require(script.Parent.Absent)
            local _inner: Mod.Other = Mod
        end
        local _outer: Mod.Other --> UnknownSymbol
        local _stranger: Nobody.Other --> UnknownSymbol
        local paths = { known = script }
        require(paths.unknown) --> UnknownProperty
    ";
    Place::new(&[
        ("src/Main.server.luau", main),
        ("src/Counter.luau", COUNTER),
    ])
    .assert_marks();
}

#[test]
fn cycles_are_silent_and_hide_nothing_else() {
    let member = |next: &str| {
        format!(
            "
            local Next = require(script.Parent.{next})
            local Counter = require(script.Parent.Counter)
            export type Link<T> = {{ next: Next.Link<T>?, value: T }}
            local _count: string = Counter.start --> TypeMismatch
            return {{ size = 1, peek = function() return Next.anything end }}
            "
        )
    };
    let outsider = "local _size: string = require(script.Parent.B).size --> TypeMismatch";
    Place::new(&[
        ("src/A.luau", &member("B")),
        ("src/B.luau", &member("C")),
        ("src/C.luau", &member("A")),
        ("src/Alone.luau", &member("Alone")),
        ("src/Counter.luau", COUNTER),
        ("src/Main.server.luau", outsider),
    ])
    .assert_marks();
}

#[test]
fn results_cover_the_targets_and_all_they_require() {
    let main = "require(script.Parent.A)\nrequire(script.Parent.A)\nrequire(script.Parent.Absent)";
    let place = Place::new(&[
        ("src/Main.server.luau", main),
        ("src/A.luau", "return require(script.Parent.Broken)"),
        ("src/Broken.luau", "return {"),
        ("src/Unused.luau", COUNTER),
    ]);
    let [a, broken, main] =
        ["src/A.luau", "src/Broken.luau", "src/Main.server.luau"].map(|path| place.node(path));

    let results = check(&place.game, &[main, main], &Options::default()).unwrap();
    let graph: Vec<_> = (results.into_iter())
        .map(|result| (result.node, result.requires))
        .collect();
    assert_eq!(
        graph,
        [(a, vec![broken]), (broken, vec![]), (main, vec![a])]
    );
}

#[test]
fn messages_name_modules_by_their_paths() {
    let place = Place::new(&[
        (
            "src/Main.server.luau",
            "print(require(script.Parent.Empty))",
        ),
        ("src/Empty.luau", ""),
    ]);
    for solver in SOLVERS {
        let problems = place.problems("src/Main.server.luau", &with(solver));
        assert_eq!(problems[0].kind, "IllegalRequire");
        assert!(problems[0].message.contains("module src/Empty.luau:"));
    }
}
