//! `conductor test` on repositories as they are published.

use crate::{
    game::{Game, assert_has},
    specs::{outcomes, spec},
};

fn library(project: &str) -> Game {
    let game = Game::empty();
    game.write("default.project.json", project)
        .write("src/init.luau", "return { answer = 42 }");
    game
}

fn expects_answer(require: &str) -> String {
    spec(&format!(
        "it('a', function() expect(require({require}).answer).to.equal(42) end)"
    ))
}

#[test]
fn specs_that_the_project_leaves_out_are_found() {
    let game = library(
        r#"{ "name": "Lib", "globIgnorePaths": ["**/*.spec.luau"], "tree": { "$path": "src" } }"#,
    );
    game.write("src/init.spec.luau", expects_answer("script.Parent"))
        .write("tests/unit/ByFile.spec.luau", expects_answer("'../../src'"))
        .write(
            "tests/ByTree.spec.luau",
            expects_answer("game.ReplicatedStorage.Lib"),
        )
        .write("Root.spec.luau", expects_answer("script.Parent.Lib"));
    assert_eq!(outcomes(&game, &[]), ["passed | a"; 4]);
}

#[test]
fn a_library_lies_among_its_packages_whose_specs_are_not_run() {
    let game = library(r#"{ "name": "Lib", "tree": { "$path": "src" } }"#);
    game.write("wally.toml", "[dependencies]\nDep = \"a/dep@1.0.0\"")
        .write(
            "src/Use.spec.luau",
            expects_answer("script.Parent.Parent.Dep"),
        );
    assert_has(&game.run(&["test"]).out, "run `wally install`");
    game.write(
        "Packages/Dep.lua",
        "return require(script.Parent._Index.dep)",
    )
    .write("Packages/_Index/dep/init.lua", "return { answer = 42 }")
    .write("Packages/_Index/dep/Own.spec.lua", spec("it('b', error)"))
    .write("example/default.project.json", "{}")
    .write("example/Other.spec.lua", spec("it('c', error)"));
    assert_eq!(outcomes(&game, &[]), ["passed | a"]);
}

/// The runner keeps a queue of threads, which only it resumes.
#[test]
fn a_test_project_and_its_runner_are_used_without_testez() {
    let game = library(r#"{ "name": "Lib", "tree": { "$path": "src" } }"#);
    game.write(
        "test.project.json",
        r#"{ "name": "test", "tree": { "$className": "DataModel",
        "ReplicatedStorage": { "Lib": { "$path": "src" }, "TestEZ": { "$path": "modules/testez/src" } },
        "ServerScriptService": { "Run": { "$path": "run.server.lua" } } } }"#,
    )
    .write(
        "run.server.lua",
        "local TestEZ = require(game.ReplicatedStorage.TestEZ)
        local queue = { coroutine.create(function() TestEZ.TestBootstrap:run({}) end) }
        require(game.ReplicatedStorage.Lib).pause = function() table.insert(queue, coroutine.running()) coroutine.yield() end
        while #queue > 0 do coroutine.resume(table.remove(queue, 1)) end",
    )
    .write("src/A.spec.lua", spec("local Lib = require(script.Parent) it('a', Lib.pause) it('b', Lib.pause)"));
    assert_eq!(outcomes(&game, &[]), ["passed | a", "passed | b"]);
    assert_has(
        &game.run(&["test"]).out,
        "test.project.json, immediate signals",
    );
    assert_has(
        &game.run(&["test", "default.project.json"]).out,
        "default.project.json, deferred signals",
    );

    game.write("run.server.lua", "error('before TestBootstrap')")
        .write("src/A.spec.lua", expects_answer("script.Parent"));
    assert_eq!(outcomes(&game, &[]), ["passed | a"]);
}

#[test]
fn a_spec_runs_on_the_side_of_its_container() {
    let on = |side: &str| {
        spec(&format!(
            "it('a', function() assert(game:GetService('RunService'):Is{side}()) end)"
        ))
    };
    let renders =
        spec("it('a', function() game:GetService('RunService').RenderStepped:Wait() end)");
    let game = Game::new(&[
        ("client/A.spec.luau", &on("Client")),
        ("server/A.spec.luau", &on("Server")),
        ("shared/A.spec.luau", &on("Server")),
        ("shared/B.spec.luau", &renders),
    ]);
    assert_eq!(outcomes(&game, &[]), ["passed | a"; 4]);
}

#[test]
fn having_nothing_to_run_exits_with_two() {
    let game = Game::new(&[]);
    let refusal = |part: &str| {
        let run = game.run(&["test", "--format", "json"]);
        assert_eq!((run.code, &run.json()["ok"]), (2, &false.into()));
        assert_has(&run.err, part);
    };
    refusal("there are no *.spec.luau");
    game.write(
        "shared/A.spec.luau",
        "local Jest = require(script.Parent.JestGlobals)",
    );
    refusal("written for Jest");
    game.write("shared/A.spec.luau", spec(""));
    refusal("declare no test");
    game.write(
        "shared/A.spec.luau",
        format!("\u{feff}{}", spec("it('a', print)")),
    );
    refusal("byte order mark");
    game.write("shared/A.spec.luau", spec("it('a', print)"))
        .write("default.project.json", "{");
    refusal("not valid JSON");
}
