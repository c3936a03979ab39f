use crate::game::{Game, NONE, assert_has};

const MARKET: &str = "local Market = game:GetService(\"MarketplaceService\")\nlocal Decision = Enum.ProductPurchaseDecision\n";
const GOOD: &str = "Market.ProcessReceipt = function() return Decision.NotProcessedYet end\n";

/// Each script's own code starts at line 3.
fn game(scripts: &[(&str, &str)]) -> Game {
    let game = Game::new(&[]);
    for (path, code) in scripts {
        game.write(path, format!("{MARKET}{code}"));
    }
    game
}

#[test]
fn a_second_writer_is_named_in_whatever_form() {
    let declared = "function Market.ProcessReceipt() return Decision.PurchaseGranted end";
    let run = game(&[
        ("server/A.server.luau", GOOD),
        ("server/B.server.luau", declared),
    ])
    .check(&["--skip", "lint,types"]);
    assert_eq!(
        (run.code, run.findings()),
        (
            1,
            vec!["receipt-set-twice server/A.server.luau:3".to_owned()]
        )
    );
    assert_has(&run.first(), "server/B.server.luau");
    assert_eq!(
        game(&[("server/A.server.luau", &GOOD.repeat(2))]).rules(),
        ["receipt-set-twice server/A.server.luau:3"]
    );
}

#[test]
fn a_package_counts_once_it_is_required() {
    let game = game(&[
        ("server/Store.server.luau", GOOD),
        (
            "shared/Vendor/Stats/init.luau",
            "return require(script.Inner)",
        ),
        (
            "shared/Vendor/Stats/Inner/init.luau",
            "return { sales = require(script.Sales) }",
        ),
        (
            "shared/Vendor/Stats/Inner/Sales.luau",
            &format!("{GOOD}return nil"),
        ),
    ]);
    game.write("conductor.toml", "packages = [\"shared/Vendor\"]");
    assert_eq!(game.rules(), NONE);
    game.write(
        "server/Stats.server.luau",
        "require(game.ReplicatedStorage.Shared.Vendor.Stats)",
    );
    assert_eq!(
        game.rules(),
        ["receipt-set-twice server/Store.server.luau:3"]
    );
}

#[test]
fn what_cannot_both_run_is_no_second_writer() {
    let game = game(&[
        (
            "server/Store.server.luau",
            &format!("if _G.testing then\n{GOOD}else\n{GOOD}end\nMarket.ProcessReceipt = nil"),
        ),
        ("server/Unused.luau", &format!("{GOOD}return nil")),
        ("server/Old.server.luau", GOOD),
        (
            "server/Own.server.luau",
            "local Own = {}\nfunction Own.ProcessReceipt() end",
        ),
    ]);
    game.write(
        "server/Old.meta.json",
        r#"{ "properties": { "Disabled": true } }"#,
    );
    assert_eq!(game.rules(), NONE);
}

fn is_undecided(body: &str) -> bool {
    let helpers = "local function flag() return true end local function decide() return Decision.PurchaseGranted end";
    let code = format!(
        "{helpers} local function handle(receipt) {body} end\nMarket.ProcessReceipt = handle"
    );
    let found = game(&[("server/Store.server.luau", &code)]).rules();
    assert!(
        found.is_empty() || found == ["receipt-no-decision server/Store.server.luau:4"],
        "{found:?}"
    );
    !found.is_empty()
}

#[test]
fn a_path_without_a_decision_is_found() {
    for body in [
        "print(receipt)",
        "if not receipt then return end return decide()",
        "if receipt then return Decision.PurchaseGranted end",
        "return true",
        "return receipt and Decision.PurchaseGranted",
        "return if receipt then decide() else nil",
        "return Enum.ProductPurchaseDecision.Granted",
        "return flag()",
        "pcall(function() return Decision.PurchaseGranted end)",
        "while true do if receipt then break end end",
    ] {
        assert!(is_undecided(body), "{body}");
    }
}

#[test]
fn a_handler_that_always_decides_is_not_accused() {
    for body in [
        "if receipt then return decide() elseif flag() then error('no') else return Decision.NotProcessedYet end",
        "return receipt and Decision.PurchaseGranted or Enum.ProductPurchaseDecision.NotProcessedYet",
        "local _, result = pcall(function() if receipt then return end end) return result",
        "while true do for _ in receipt do break end if flag() then return decide() end end",
        "return handle(receipt)",
        "return _G.unknown(receipt)",
    ] {
        assert!(!is_undecided(body), "{body}");
    }
}

#[test]
fn a_handler_in_another_module_is_followed() {
    let game = game(&[
        (
            "server/Store.server.luau",
            "local Shop = require(script.Parent.Shop)\nMarket.ProcessReceipt = Shop.process",
        ),
        (
            "server/Shop.luau",
            "local Shop = {}\nfunction Shop.process()\nreturn false\nend\nreturn Shop",
        ),
    ]);
    let run = game.check(&["--skip", "lint,types"]);
    assert_eq!(
        run.findings(),
        ["receipt-no-decision server/Store.server.luau:4"]
    );
    assert_has(&run.first(), "server/Shop.luau");
}

#[test]
fn code_that_an_early_exit_or_a_failed_assert_cuts_off_is_not_counted() {
    let found = |code: String| {
        let game = game(&[("server/A.server.luau", &code)]);
        game.check(&["--skip", "lint,types"]).findings()
    };
    assert_eq!(
        found(format!("if _G.mock then {GOOD} return end {GOOD}")),
        NONE
    );
    assert_eq!(found(format!("if _G.mock then {GOOD} end {GOOD}")).len(), 1);
    let ending = |last| {
        format!(
            "Market.ProcessReceipt = function(it) if it then return Decision.PurchaseGranted end {last} end"
        )
    };
    assert_eq!(found(ending("assert(false, 'unknown')")), NONE);
    assert_eq!(found(ending("assert(it)")).len(), 1);
    for (helper, last, findings) in [
        ("error(why)", "fail('unknown')", 0),
        ("error(why)", "if _G.a then fail('a') else fail('b') end", 0),
        ("error(why)", "if _G.a then fail('a') end", 1),
        ("error(why)", "if _G.a then fail('a') else print() end", 1),
        ("warn(why)", "fail('unknown')", 1),
        ("if why then return end error()", "fail('unknown')", 1),
    ] {
        let code = format!("local function fail(why) {helper} end {}", ending(last));
        assert_eq!(found(code).len(), findings, "{helper} / {last}");
    }
}

#[test]
fn an_id_for_an_environment_that_the_game_lacks_is_reported() {
    let game = Game::minimal();
    game.write(
        "src/server/Packs.luau",
        "return { { ids = { sword = 1 } }, { ids = { default = 1, live = 2,\nproduction = 3 } } }",
    );
    let found = || {
        game.check(&["--skip", "format,lint,types,specs,boot"])
            .findings()
    };
    assert_eq!(found(), NONE);
    game.write(
        "conductor.toml",
        "[environments.live]\nuniverse = 1\nplaces.main.id = 2",
    );
    assert_eq!(found(), ["unknown-environment src/server/Packs.luau:2"]);
}

#[test]
fn what_was_traced_is_kept_only_while_the_code_stays_the_same() {
    let game = game(&[("server/A.server.luau", GOOD), ("server/B.server.luau", "")]);
    assert_eq!(game.rules(), NONE);
    game.write("server/B.server.luau", format!("{MARKET}{GOOD}"));
    for _ in ["traced", "kept"] {
        assert_eq!(game.rules(), ["receipt-set-twice server/A.server.luau:3"]);
    }
    game.write(
        "server/B.meta.json",
        r#"{ "properties": { "Disabled": true } }"#,
    );
    assert_eq!(game.rules(), NONE);
}
