use crate::game::{Game, NONE, assert_has};

const HEAD: &str = "local RunService, Players = game:GetService('RunService'), game:GetService('Players'); local Rates = game:GetService('ServerScriptService').Server.Rates; local Loot = {}";

fn with_loot(loot: &str) -> Game {
    Game::new(&[
        (
            "client/Main.client.luau",
            "local Loot = require(game.ReplicatedStorage.Shared.Loot)\nLoot.roll()",
        ),
        (
            "shared/Loot.luau",
            &format!("{HEAD}; Loot.roll = print\n{loot}\nreturn Loot"),
        ),
        (
            "shared/Env.luau",
            "return { IsServer = game:GetService('RunService'):IsServer() }",
        ),
        ("server/Rates.luau", "return {}"),
    ])
}

#[test]
fn a_require_that_a_client_runs_is_reported() {
    for loot in [
        "require(Rates)",
        "require(game.ServerStorage:WaitForChild('InThePlace'))",
        "require('@game/ServerScriptService/Server/Rates')",
        "require(script.Parent.Parent.Parent.ServerScriptService.Server.Rates)",
        "if RunService:IsClient() then require(Rates) end",
        "if RunService:IsServer() then print() else require(Rates) end",
        "if RunService:IsServer() then print() end require(Rates)",
        "if RunService:IsServer() then return Loot end require(Rates)",
        "task.spawn(function() require(Rates) end)",
        "function Loot.roll() require(Rates) end",
    ] {
        assert_eq!(
            with_loot(loot).rules(),
            ["client-requires-server shared/Loot.luau:2"],
            "{loot}"
        );
    }
}

#[test]
fn side_guards_of_any_ordinary_shape_are_respected() {
    for loot in [
        "if RunService:IsServer() then require(Rates) end",
        "if not RunService:IsClient() then require(Rates) end",
        "if RunService:IsClient() then print() else require(Rates) end",
        "if RunService:IsClient() == false then require(Rates) end",
        "if RunService:IsStudio() and RunService:IsServer() then require(Rates) end",
        "local IS_SERVER = RunService:IsServer(); if IS_SERVER then require(Rates) end",
        "local rates = RunService:IsServer() and require(Rates)",
        "local rates = RunService:IsClient() or require(Rates)",
        "local rates = if RunService:IsServer() then require(Rates) else nil",
        "require(if RunService:IsServer() then Rates else script.Parent.Env)",
        "require(RunService:IsServer() and Rates or script.Parent.Env)",
        "if RunService:IsClient() then return Loot end require(Rates)",
        "function Loot.roll() assert(RunService:IsServer()); require(Rates) end",
        "function Loot.roll() if RunService:IsClient() then error('no') end require(Rates) end",
        "if Players.LocalPlayer == nil then require(Rates) end",
        "if require(script.Parent.Env).IsServer then require(Rates) end",
        "if not require(script.Parent.Env).IsServer then return Loot end require(Rates)",
        "local function isServer() return RunService:IsServer() end if isServer() then require(Rates) end",
        "local function load() require(Rates) end if RunService:IsServer() then load() end",
        "function Loot.onlyTheServerCalls() require(Rates) end",
        "pcall(function() require(Rates) end)",
    ] {
        assert_eq!(with_loot(loot).rules(), NONE, "{loot}");
    }
}

#[test]
fn shared_code_that_no_client_reaches_is_left_alone() {
    let game = with_loot("require(Rates)");
    assert_eq!(game.remove("client/Main.client.luau").rules(), NONE);
}

#[test]
fn the_chain_is_shown_from_a_run_context_script_and_through_a_loader() {
    let game = with_loot("require(Rates)");
    game.remove("client/Main.client.luau");
    game.write("shared/Boot.server.luau", "for _, it in script.Parent:GetChildren() do if it:IsA('ModuleScript') then require(it) end end");
    game.write(
        "shared/Boot.meta.json",
        r#"{ "properties": { "RunContext": "Client" } }"#,
    );
    assert_has(
        &game.check(&["--skip", "lint,types"]).first(),
        "Boot.client -> Loot -> Rates",
    );
}

#[test]
fn a_module_in_a_client_container_is_client_code() {
    let hud = "return { open = function() require(game.ServerScriptService.Server.Rates) end }";
    let game = Game::new(&[("client/Hud.luau", hud), ("server/Rates.luau", "return {}")]);
    assert_eq!(game.rules(), ["client-requires-server client/Hud.luau:1"]);
}
