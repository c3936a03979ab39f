//! A fresh game, broken in each way that keeps a module from starting as it should.

use crate::game::{Game, NONE, Run, assert_has};

const SHOP: &str = "src/server/Shop/ShopService.luau";
const TEXT: &str = "--- Sells things.
local Shop = {}
function Shop.onInit()
	-- init
end
function Shop.onStart() end
return Shop
";

fn check(game: &Game) -> Run {
    game.check(&["--skip", "format,lint,types,index,boot"])
}

fn with(path: &str, text: &str) -> Game {
    let game = Game::minimal();
    game.write(path, text);
    game
}

#[test]
fn a_module_that_will_not_board_is_told_which_half_is_wrong() {
    for (path, text, line, reason) in [
        (
            SHOP,
            TEXT.replace("function Shop.onStart() end", ""),
            7,
            "it returns no `onStart`",
        ),
        (
            SHOP,
            TEXT.replace("Shop.onInit", "Shop.setUp"),
            7,
            "it returns no `onInit`",
        ),
        (
            SHOP,
            TEXT.replace("onStart", "OnStart"),
            6,
            "spelt `OnStart`, not `onStart`",
        ),
        (
            SHOP,
            TEXT.replace(".onInit", ":oninit"),
            3,
            "spelt `oninit`, not `onInit`",
        ),
        (
            SHOP,
            TEXT.replace("onStart", "onStrat"),
            6,
            "spelt `onStrat`",
        ),
        (
            SHOP,
            TEXT.replace("function Shop.onStart() end", "Shop.onStart = true"),
            6,
            "not a function",
        ),
        (
            SHOP,
            TEXT.replace("function Shop.onStart()", "local function onStart()"),
            7,
            "no `onStart`",
        ),
        (SHOP, TEXT.replace("return Shop\n", ""), 1, "no `onInit`"),
        (
            SHOP,
            "--- Sells.\nreturn {}".to_owned(),
            2,
            "no `onInit`, and it returns no `onStart`",
        ),
        (
            "src/server/Shop.luau",
            TEXT.to_owned(),
            7,
            "does not end in `Service` or `Controller`",
        ),
        (
            "src/server/ShopServce.luau",
            TEXT.to_owned(),
            7,
            "rename it to `ShopService`",
        ),
        (
            "src/server/ShopServices.luau",
            TEXT.to_owned(),
            7,
            "rename it to `ShopService`",
        ),
        (
            "src/client/Shopcontroller/init.luau",
            TEXT.to_owned(),
            7,
            "rename it to `ShopController`",
        ),
        (
            "src/shared/ShopService.luau",
            TEXT.to_owned(),
            7,
            "outside the folders",
        ),
    ] {
        let run = check(&with(path, &text));
        assert_eq!(
            run.findings(),
            [format!("never-started {path}:{line}")],
            "{reason}"
        );
        assert_has(&run.first(), reason);
    }
}

#[test]
fn a_method_is_missed_even_when_the_module_passes_itself_around_later() {
    let text = "--- Sells.\nlocal Shop = {}\nfunction Shop:onInit() task.spawn(print, self) end\nreturn Shop";
    assert_eq!(
        check(&with(SHOP, text)).findings(),
        [format!("never-started {SHOP}:4")]
    );
}

#[test]
fn libraries_specs_and_modules_that_do_board_are_left_alone() {
    for (path, text) in [
        (SHOP, TEXT),
        (
            SHOP,
            "--- Sells.\nlocal function go() end\nreturn table.freeze({ onInit = go, onStart = go })",
        ),
        (
            SHOP,
            "--- Sells.\nreturn setmetatable({}, { __index = _G.Base })",
        ),
        (SHOP, "--- Sells.\nreturn _G.makeService()"),
        (
            "src/server/Round.luau",
            "return { onStart = function() end }",
        ),
        ("src/shared/PathService.luau", "return {}"),
        ("src/server/Shop.spec/FakeService.luau", "return {}"),
    ] {
        assert_eq!(check(&with(path, text)).findings(), NONE, "{text}");
    }
}

#[test]
fn the_boarded_folders_are_the_ones_that_the_entry_script_hands_over() {
    let game = with(SHOP, TEXT);
    game.edit(
        "src/server/Main.server.luau",
        "script.Parent",
        "script.Parent.Shop",
    );
    assert_has(
        &check(&game).findings()[0],
        "never-started src/server/VisitService.luau",
    );
    game.edit(
        "src/server/Main.server.luau",
        "script.Parent.Shop",
        "script.Parent.Shop, _G.more",
    );
    assert_eq!(check(&game).findings(), NONE);
    game.write("src/server/Main.server.luau", "Conductor.start(");
    assert_eq!(
        check(&game).findings(),
        ["syntax-error src/server/Main.server.luau:1"]
    );
}

#[test]
fn the_list_of_modules_that_do_not_board_is_itself_checked() {
    let game = with(SHOP, "--- Parked.\nreturn {}");
    game.write("conductor.toml", format!("[loader]\nignore = ['{SHOP}']"));
    assert_eq!(check(&game).findings(), NONE);
    assert_eq!(
        check(game.write(SHOP, TEXT)).findings(),
        ["ignore-matches-nothing conductor.toml:2"]
    );
    assert_eq!(
        check(game.remove(SHOP)).findings(),
        ["ignore-matches-nothing conductor.toml:2"]
    );
}

#[test]
fn a_plain_game_hears_nothing() {
    let game = Game::new(&[
        (
            "server/ShopService.luau",
            "return { onInit = function() task.wait() end }",
        ),
        ("server/Old/ShopService.luau", TEXT),
    ]);
    let run = game.check(&["--skip", "lint,types"]);
    assert_eq!((run.findings(), &*run.status("index")), (Vec::new(), "off"));
}

fn with_init(body: &str) -> Game {
    let game = with(SHOP, &TEXT.replace("-- init", body));
    game.write("src/shared/Slow.luau", "local Slow = {}\nlocal function nap()\ntask.wait(1)\nend\nfunction Slow.load() nap() end\nfunction Slow.quick() end\nreturn Slow");
    game.write("src/shared/SlowToLoad.luau", "task.wait(1)\nreturn {}");
    game
}

#[test]
fn every_kind_of_yield_in_init_is_found() {
    for body in [
        "task.wait(1)",
        "wait()",
        "local nap = task.wait nap()",
        "game:GetService('Players').PlayerAdded:Wait()",
        "game:GetService('DataStoreService'):GetDataStore('a'):GetAsync('b')",
        "game:GetService('MarketplaceService'):GetProductInfoAsync(1)",
        "pcall(function() _G.store:GetAsync('b') end)",
        "pcall(_G.store.GetAsync, _G.store, 'b')",
        "_G.promise:await()",
        "workspace:WaitForChild('Map')",
        "if _G.slow then task.wait() end",
        "local function nap() task.wait() end nap()",
        "require(game.ReplicatedStorage.Shared.Slow).load()",
        "require(game.ReplicatedStorage.Shared.SlowToLoad)",
    ] {
        assert_eq!(
            check(&with_init(body)).findings(),
            [format!("yield-in-init {SHOP}:4")],
            "{body}"
        );
    }
}

#[test]
fn what_does_not_hold_up_the_boot_is_fine() {
    for body in [
        "task.spawn(function() task.wait(1) end)",
        "task.delay(1, function() task.wait(1) end)",
        "task.spawn(require(game.ReplicatedStorage.Shared.Slow).load)",
        "coroutine.wrap(function() task.wait() end)()",
        "workspace.ChildAdded:Connect(function() task.wait() end)",
        "require(game.ReplicatedStorage.Conductor).observePlayers(function() task.wait() end)",
        "game.ReplicatedStorage:WaitForChild('Shared'):WaitForChild('Slow')",
        "require(game.ReplicatedStorage.Shared.Slow).quick()",
        "if game:GetService('RunService'):IsClient() then task.wait() end",
        "local task = { wait = print } task.wait()",
        "game:GetService('DataStoreService'):GetDataStore('a')",
    ] {
        assert_eq!(check(&with_init(body)).findings(), NONE, "{body}");
    }
}

#[test]
fn the_chain_to_a_yield_is_shown() {
    let game = with_init("Shop.stock()");
    game.edit(SHOP, "return Shop", "function Shop.stock()\n\trequire(game.ReplicatedStorage.Shared.Slow).load()\nend\nreturn Shop");
    insta::assert_snapshot!(
        game.run(&["check", "--skip", "format,lint,types,index"])
            .text()
    );
}

#[test]
fn two_modules_of_one_name_clash_only_on_one_side() {
    let game = with(SHOP, TEXT);
    assert_eq!(
        check(game.write("src/client/ShopService.luau", TEXT)).findings(),
        NONE
    );
    let run = check(game.write("src/server/Old/ShopService.luau", TEXT));
    assert_eq!(run.findings(), [format!("duplicate-module-name {SHOP}:7")]);
    assert_has(&run.first(), "src/server/Old/ShopService.luau");
}

#[test]
fn a_boarded_module_says_what_it_owns() {
    for header in [
        "",
        "-- Services",
        "---",
        "----- Shop -----",
        "print(1)\n--- Too late.",
    ] {
        let game = with(SHOP, &TEXT.replace("--- Sells things.", header));
        assert_eq!(
            check(&game).findings(),
            [format!("missing-purpose {SHOP}:1")],
            "{header}"
        );
    }
}

#[test]
fn a_controller_is_client_code() {
    let game = Game::minimal();
    game.edit(
        "src/client/WelcomeController.luau",
        "print(welcome)",
        "require(game.ServerScriptService.Server.VisitService)",
    );
    assert_has(
        &check(&game).findings()[0],
        "client-requires-server src/client/WelcomeController.luau",
    );
}

#[test]
fn a_fault_that_a_rule_and_the_boot_both_see_is_one_finding() {
    let game = with_init("require(script.Gone)");
    let run = game.check(&["--skip", "format,lint,types,index"]);
    assert_eq!(run.findings(), [format!("unresolved-require {SHOP}:4")]);
    assert_eq!(run.status("boot"), "failed");
    assert_has(&run.first(), "the `boot` step fails here too");
}
