use crate::run::script;

const FAILED: &str = "Requested module experienced an error while loading";

#[test]
fn a_module_runs_once_and_a_clone_runs_again() {
    script(
        "local Module = script.Parent.Module
        print(require(Module) == require('./Module'), require(Module:Clone()) == require(Module), leaked)",
    )
    .file("src/Module.luau", "leaked = true print('ran') return {}")
    .logs(&["ran", "ran", "true false nil"]);
}

#[test]
fn all_callers_wait_for_a_module_that_yields() {
    script(
        "for i = 1, 2 do task.spawn(function() print(i, require('./Slow'), time() // 1) end) end",
    )
    .file("src/Slow.luau", "print('ran') task.wait(3) return 'done'")
    .logs(&["ran", "1 done 3", "2 done 3"]);
}

#[test]
fn a_module_that_another_script_resumes_still_ends() {
    script("task.defer(function() coroutine.resume(_G.thread, 7) end) print(require('./Parked'))")
        .file(
            "src/Parked.luau",
            "_G.thread = coroutine.running() return (coroutine.yield())",
        )
        .logs(&["7"]);
}

#[test]
fn each_way_to_fail_has_its_message() {
    script(
        "for _, name in { 'Throws', 'Throws', 'Late', 'Two', 'Syntax' } do try(require, script.Parent[name]) end
        try(require, workspace)",
    )
    .file("src/Throws.luau", "\nerror('boom')")
    .file("src/Late.luau", "task.wait() error('late', 0)")
    .file("src/Two.luau", "return 1, 2")
    .file("src/Syntax.luau", "\r\n\r\nreturn +")
    .logs(&[
        "module at 2: src/Throws.luau:2: boom",
        FAILED,
        "module at 2: src/Throws.luau:2: boom",
        FAILED,
        "module at 1: late",
        FAILED,
        "Module code did not return exactly one value",
        "module at 3: src/Syntax.luau:3: Expected identifier when parsing expression, got '+'",
        FAILED,
        "Attempted to call require with invalid argument(s).",
    ]);
}

#[test]
fn a_cycle_is_an_error_even_across_yields() {
    script("task.spawn(try, require, './B') try(require, './A')")
        .file("src/A.luau", "task.wait() return require('./B')")
        .file("src/B.luau", "task.wait() return require('./A')")
        .logs(&[
            "module at 1: Requested module was required recursively",
            FAILED,
            "module at 1: Requested module was required recursively",
            FAILED,
        ]);
}

#[test]
fn strings_follow_the_live_tree_and_aliases_the_project() {
    script(
        "print(require('./Folder'), require('@game/ReplicatedStorage/Folder/Inner'), require('@shared/Data').a)
        script.Parent.Folder.Name = 'Renamed' print(require('./Renamed/Inner'))
        try(require, './Folder') try(require, '@nope/x') try(require, '../ReplicatedStorage')",
    )
    .file("src/Folder/init.luau", "return require('@self/Inner') + 1")
    .file("src/Folder/Inner.luau", "return require('../Data').a")
    .file("src/Data.json", r#"{ "a": 1 }"#)
    .file(".luaurc", r#"{ "aliases": { "shared": "src" } }"#)
    .logs(&[
        "2 1 1",
        "1",
        "error requiring \"./Folder\": ReplicatedStorage has no child \"Folder\"",
        "error requiring \"@nope/x\": no .luaurc defines the alias `@nope`",
        "error requiring \"../ReplicatedStorage\": ReplicatedStorage is not a ModuleScript",
    ]);
}

#[test]
fn a_traceback_names_files_and_lines() {
    script("\nprint(require('./Deep')())")
        .file(
            "src/Deep.luau",
            "local function inner()\nreturn (debug.traceback())\nend return inner",
        )
        .logs(&["src/Deep.luau:2 function inner\nsrc/Main.luau:2\n"]);
}

#[test]
fn a_path_from_a_global_is_never_cached() {
    script(
        "for i = 1, 2 do workspace.Gravity = i shared.n = i print(workspace.Gravity, shared.n) end",
    )
    .logs(&["1 1", "2 2"]);
}

#[test]
fn native_code_runs() {
    script("print(require('./Fast')(Vector3.one))")
        .file(
            "src/Fast.luau",
            "--!native\nreturn function(v: Vector3) for _ = 1, 3 do v += v end return v.X end",
        )
        .logs(&["8"]);
}
