use crate::game::{Game, NONE, assert_has};

const CALLER: &str = "--!nocheck\nlocal Shop = require(script.Parent.Shop)\nShop.sell()";
const SHOP: &str = "local Shop = {} function Shop.buy() end return Shop";

fn with(shop: &str, caller: &str) -> Game {
    Game::new(&[
        ("server/Shop.luau", shop),
        ("server/Main.server.luau", caller),
    ])
}

#[test]
fn a_module_whose_members_are_all_known_is_checked() {
    for shop in [
        SHOP,
        "return { buy = function() end }",
        "local Shop = {} :: any Shop.buy = print return table.freeze(Shop)",
        "local Shop = {} Shop.__index = Shop function Shop.new() return setmetatable({}, Shop) end return Shop",
        "local Shop = {} function Shop:init() self.stock = {} self.stock[os.time()] = 1 self:buy() end return Shop",
        "return require(script.Parent.Inner)",
    ] {
        let game = with(shop, CALLER);
        game.write("server/Inner.luau", SHOP);
        assert_eq!(
            game.rules(),
            ["missing-member server/Main.server.luau:3"],
            "{shop}"
        );
    }
}

#[test]
fn every_way_of_calling_is_seen() {
    for caller in [
        "local Shop = require(script.Parent.Shop) Shop:sell()",
        "require(script.Parent.Shop).sell 'it'",
        "local Shop = require(script.Parent.Shop) local sell = Shop.sell sell()",
        "local Shop = require(script.Parent.Shop) local Alias = Shop Alias['sell']()",
        "local Shop local function use() Shop.sell() end Shop = require(script.Parent.Shop)",
    ] {
        assert_eq!(
            with(SHOP, caller).rules(),
            ["missing-member server/Main.server.luau:1"],
            "{caller}"
        );
    }
}

#[test]
fn a_module_that_can_gain_members_is_left_alone() {
    for shop in [
        "local Shop = {} function Shop:init() self.sell = print end return Shop",
        "local Shop = {} function Shop.init(this) this.sell = print end return Shop",
        "local Shop = {} local Alias = Shop Alias.sell = print return Shop",
        "local Shop = {} for _, name in _G.names do Shop[name] = print end return Shop",
        "local Shop = {} function Shop:add(name) self[name] = print end return Shop",
        "local Shop = {} function Shop.add(to, name) to[name] = print end Shop:add('sell') return Shop",
        "return { [_G.name] = print }",
        "return setmetatable({}, { __index = _G })",
        "local Shop = {} setmetatable(Shop, _G.Base) return Shop",
        "local Shop = {} rawset(Shop, 'sell', print) return Shop",
        "local Shop = {} _G.mixin(Shop) return Shop",
        "local Shop = {} _G.Shop = Shop return Shop",
        "local Shop = {} function Shop:init() _G.mixin(self) end return Shop",
        "local Shop = {} local function get() return Shop end return Shop",
        "local Shop = {} if _G.other then Shop = _G.other end return Shop",
        "if _G.server then return { sell = print } end return {}",
        "return _G.Knit.CreateService({ Name = 'Shop' })",
    ] {
        assert_eq!(with(shop, CALLER).rules(), NONE, "{shop}");
    }
}

#[test]
fn any_other_script_can_add_the_member() {
    for other in [
        "require(script.Parent.Shop).sell = print",
        "local Shop = require(script.Parent.Shop) function Shop.sell() end",
        "local Shop = require(script.Parent.Shop) Shop[_G.name] = print",
        "_G.mixin(require(script.Parent.Shop))",
        "_G.all = { require(script.Parent.Shop) }",
        "local Shop = _G.mock or require(script.Parent.Shop) Shop.sell = print",
        "for _, it in script.Parent:GetChildren() do require(it).sell = print end",
        "for _, it in script.Parent:GetChildren() do setmetatable(require(it), _G.Base) end",
        "return function(folder) for _, it in folder:GetChildren() do _G.mixin(require(it)) end end",
        "local all = {} for _, it in script.Parent:GetChildren() do all[it.Name] = require(it) end
         for _, module in all do for name, other in all do module[name] = other end end",
    ] {
        let game = with(SHOP, CALLER);
        assert_eq!(
            game.write("server/Other.server.luau", other).rules(),
            NONE,
            "{other}"
        );
    }
}

#[test]
fn a_loader_that_only_starts_modules_hides_nothing() {
    let loader =
        "local all = {} for _, it in script.Parent:GetChildren() do all[it.Name] = require(it) end
        for _, module in all do module:start() end";
    let game = with(SHOP, CALLER);
    game.write("server/Loader.server.luau", loader);
    assert_eq!(game.rules(), ["missing-member server/Main.server.luau:3"]);
}

#[test]
fn a_call_that_tests_first_or_is_of_something_else_is_fine() {
    for caller in [
        "local Shop = require(script.Parent.Shop) if Shop.sell then Shop.sell() end",
        "local Shop = require(script.Parent.Shop) local function f(Shop) Shop.sell() end",
        "local Shop = require(script.Parent.Shop) local function f() Shop.sell() end Shop = _G.other",
    ] {
        assert_eq!(with(SHOP, caller).rules(), NONE, "{caller}");
    }
}

#[test]
fn the_type_checker_does_not_say_it_again() {
    let run = with(
        "local Shop = {}\nfunction Shop.sale() end\nfunction Shop.seel() end\nreturn Shop",
        &CALLER.replace("nocheck", "strict"),
    )
    .check(&[]);
    assert_eq!(run.findings(), ["missing-member server/Main.server.luau:3"]);
    assert_has(&run.first(), "did you mean `seel`?");
}
