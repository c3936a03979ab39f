use crate::game::{Game, NONE, PROJECT, assert_has};

fn with_main(main: &str) -> Game {
    Game::new(&[
        ("server/Main.server.luau", main),
        ("server/Prices.luau", "return {}"),
        ("server/Maps/Forest.luau", "return {}"),
        ("shared/Rules.luau", "return {}"),
    ])
}

#[test]
fn every_way_of_writing_a_path_is_followed() {
    for main in [
        "require(script.Parent.Gone)",
        "require(script.Parent['Gone'])",
        "require(script.Parent:WaitForChild('Gone'))",
        "require(script.Parent:FindFirstChild('Gone') :: any)",
        "require(script:FindFirstAncestor('Server').Maps.Gone)",
        "require(game.ReplicatedStorage.Shared.Gone.Deeper)",
        "local S = game:GetService('ReplicatedStorage').Shared; local name = 'Gone'; require(S[name])",
        "local function later() return require(script.Parent.Gone) end",
        "require('./Gone')",
        "require './Maps/../Gone'",
        "require('@self/Gone')",
        "require('@game/ReplicatedStorage/Shared/Gone')",
        "require('@nowhere/Rules')",
        "require('Prices')",
        "require(script.Parent.Maps)",
        "require(script.Parent.prices)",
    ] {
        assert_eq!(
            with_main(main).rules(),
            ["unresolved-require server/Main.server.luau:1"],
            "{main}"
        );
    }
}

#[test]
fn what_might_be_there_is_not_reported() {
    for main in [
        "require(script.Parent.Prices); require('./Maps/Forest'); require('@game/ReplicatedStorage/Shared/Rules')",
        "require(game.ReplicatedStorage.Packages.Knit)",
        "require(game.Workspace.Map.Settings)",
        "require(script.Parent[os.date()])",
        "require(1234)",
        "pcall(require, script.Parent.Gone)",
        "pcall(function() return require(script.Parent.Gone) end)",
        "local it = script.Parent:FindFirstChild('Gone'); if it then require(it) end",
        "if not script.Parent:FindFirstChild('Gone') then return end; require(script.Parent.Gone)",
        "local at = script.Parent; local function f() require(at.Gone) end; at = workspace",
        "local script = workspace; require(script.Gone)",
        "local require = function() end; require(script.Parent.Gone)",
        "type T = typeof(require(script.Parent.Gone))",
        "workspace.Gone.Parent = script.Parent; require(script.Parent.Gone)",
        "script.Parent.Prices.Name = 'Gone'; require(script.Parent.Gone)",
    ] {
        assert_eq!(with_main(main).rules(), NONE, "{main}");
    }
}

#[test]
fn a_folder_that_keeps_unknown_instances_may_hold_anything() {
    let game = with_main("require(script.Parent.Maps.Desert)");
    game.write(
        "server/Maps/init.meta.json",
        r#"{ "ignoreUnknownInstances": true }"#,
    );
    assert_eq!(game.rules(), NONE);
}

#[test]
fn a_model_file_may_hold_anything() {
    let game = with_main("require(script.Parent.Kit.Gone)");
    let model = r#"<roblox version="4"><Item class="Folder" referent="0"></Item></roblox>"#;
    assert_eq!(game.write("server/Kit.rbxmx", model).rules(), NONE);
}

#[test]
fn a_script_that_runs_from_a_copy_has_other_neighbours() {
    let game = with_main("");
    game.write(
        "shared/Blade.server.luau",
        "require(script.Parent.Gone); require(script.Added)",
    );
    game.write("shared/Part.luau", "return require(script.Parent.Gone)");
    assert_eq!(game.rules(), ["unresolved-require shared/Part.luau:1"]);

    game.write(
        "server/Main.server.luau",
        "game.ReplicatedStorage.Shared.Part:Clone()",
    );
    assert_eq!(game.rules(), NONE);

    game.write(
        "shared/Blade.server.luau",
        "require(game.ServerScriptService.Server.Gone)",
    );
    assert_eq!(
        game.rules(),
        ["unresolved-require shared/Blade.server.luau:1"]
    );
}

#[test]
fn a_package_may_put_a_module_straight_into_a_service() {
    let game = with_main("require(game.ReplicatedStorage:WaitForChild('CmdrClient'))");
    let owned = PROJECT.replace(
        r#"{ "Shared": { "$path": "shared" } }"#,
        r#"{ "$path": "shared" }"#,
    );
    game.write("default.project.json", owned);
    assert_eq!(
        game.rules(),
        ["unresolved-require server/Main.server.luau:1"]
    );
    assert_eq!(
        game.write("shared/Packages/_Index/cmdr/init.lua", "return {}")
            .rules(),
        NONE
    );
}

#[test]
fn a_players_containers_are_filled_from_the_starter_ones() {
    let main = "local scripts = game:GetService('Players').LocalPlayer.PlayerScripts
        require(scripts:WaitForChild('PlayerModule'))
        require(scripts.Client.Gone)";
    let game = Game::new(&[("client/Main.client.luau", main)]);
    assert_eq!(
        game.rules(),
        ["unresolved-require client/Main.client.luau:3"]
    );
}

#[test]
fn a_string_that_follows_the_disk_is_told_the_trees_path() {
    let run = with_main("require('../shared/Rules')").check(&["--skip", "lint,types"]);
    assert_eq!(
        run.findings(),
        ["unresolved-require server/Main.server.luau:1"]
    );
    assert_has(&run.first(), "@game/ReplicatedStorage/Shared/Rules");

    let game = Game::new(&[
        ("shared/Dice/init.luau", "return require('./Faces')"),
        ("shared/Dice/Faces.luau", "return 6"),
    ]);
    assert_has(
        &game.check(&["--skip", "lint,types"]).first(),
        "@self/Faces",
    );
}

#[test]
fn darklua_rewrites_strings_by_the_disk() {
    let game = with_main("require('../shared/Rules.luau'); require('@pkg/react')");
    assert_eq!(game.write(".darklua.json", "{}").rules(), NONE);
}

#[test]
fn aliases_lead_through_the_disk_into_the_tree() {
    let game = with_main("require('@Shared/Rules')\nrequire('@shared/Gone')\nrequire('@away/Any')");
    game.write(
        ".luaurc",
        r#"{ "aliases": { "shared": "./shared", "away": "elsewhere", }, }"#,
    );
    assert_eq!(
        game.rules(),
        ["unresolved-require server/Main.server.luau:2"]
    );
}

#[test]
fn the_help_names_the_likely_cause() {
    let game = with_main("require(script.Parent.Prcies)");
    assert_has(
        &game.check(&["--skip", "types"]).first(),
        "did you mean `Prices`?",
    );
    game.write("server/Prcies.LUAU", "return {}")
        .remove("server/Prices.luau");
    assert_has(
        &game.check(&["--skip", "types"]).first(),
        "server/Prcies.LUAU",
    );
}
