use crate::game::{Game, NONE, assert_has};

/// `B` requires `A` at once.
fn with_a(a: &str) -> Game {
    Game::new(&[
        (
            "shared/A.luau",
            &format!("local RunService = game:GetService('RunService')\n{a}\nreturn {{}}"),
        ),
        ("shared/B.luau", "require(script.Parent.A)\nreturn {}"),
        (
            "shared/Lazy.luau",
            "return { get = function() return require(script.Parent.B) end }",
        ),
    ])
}

#[test]
fn whatever_runs_during_loading_counts() {
    for a in [
        "require(script.Parent.B)",
        "require(script)",
        "local t = { b = require('./B') }",
        "do require(script.Parent.B) end",
        "local function load() require(script.Parent.B) end; load()",
        "local b = (function() return require(script.Parent.B) end)()",
        "local M = {}; function M.load() require(script.Parent.B) end; M.load()",
        "require(script.Parent.Lazy).get()",
        "if RunService:IsServer() then require(script.Parent.B) end",
        "for _, it in script.Parent:GetChildren() do require(it) end",
    ] {
        assert_eq!(with_a(a).rules(), ["require-cycle shared/A.luau:2"], "{a}");
    }
}

#[test]
fn what_runs_later_or_perhaps_never_does_not() {
    for a in [
        "local function later() require(script.Parent.B) end",
        "task.defer(function() require(script.Parent.B) end)",
        "workspace.ChildAdded:Connect(function() require(script.Parent.B) end)",
        "type B = typeof(require(script.Parent.B))",
        "if false then require(script.Parent.B) end",
        "if _G.debug then require(script.Parent.B) end",
        "if _G.done then return {} end; require(script.Parent.B)",
        "require(script.Parent.Lazy)",
        "local function again() again() end; again()",
    ] {
        assert_eq!(with_a(a).rules(), NONE, "{a}");
    }
}

#[test]
fn requires_on_opposite_sides_never_meet() {
    let game = with_a("if RunService:IsServer() then require(script.Parent.B) end");
    game.write(
        "shared/B.luau",
        "if game:GetService('RunService'):IsClient() then require(script.Parent.A) end\nreturn {}",
    );
    assert_eq!(game.rules(), NONE);
}

#[test]
fn a_cycle_is_one_message_and_a_lazy_one_is_none_in_any_step() {
    let game = Game::new(&[
        (
            "shared/A.luau",
            "--!strict\nreturn { b = require(script.Parent.B) }",
        ),
        (
            "shared/B.luau",
            "--!strict\nreturn { c = require(script.Parent.C) }",
        ),
        (
            "shared/C.luau",
            "--!strict\nreturn { a = require(script.Parent.A) }",
        ),
    ]);
    let run = game.check(&[]);
    assert_eq!(run.findings(), ["require-cycle shared/A.luau:2"]);
    assert_has(&run.first(), "A -> B -> C -> A");

    game.write(
        "shared/C.luau",
        "--!strict\nreturn function()\nreturn require(script.Parent.A)\nend",
    );
    assert_eq!(game.check(&[]).findings(), NONE);
}
