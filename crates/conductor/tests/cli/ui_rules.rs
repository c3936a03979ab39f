//! The rules that keep controllers and components apart.

use crate::game::{Game, NONE, Run, assert_has};

const HEAD: &str =
    "local Storage = game:GetService('ReplicatedStorage') local Client = Storage.Client";
const CONTROLLER: &str = "src/client/WelcomeController.luau";
const SHOP: &str = "src/client/Shop.luau";
const USER: &str = "src/client/State.luau";

fn game() -> Game {
    let game = Game::minimal();
    game.write("src/shared/React.luau", "return require(_G.react)");
    game.write(
        USER,
        format!("{HEAD} return require(Storage.Conductor.UIValue).new(1)"),
    );
    game
}

fn check(game: &Game) -> Run {
    game.check(&["--skip", "format,lint,types,index,specs,boot"])
}

fn component(game: &Game, body: &str) -> Run {
    let text = format!(
        "{HEAD} local React = require(Storage.Shared.React)\n{body}\nreturn function() end"
    );
    check(game.write(SHOP, text))
}

fn controller(game: &Game, body: &str) -> Run {
    let text = format!(
        "--- Greets.\nlocal player = game:GetService('Players').LocalPlayer\nreturn {{ onInit = function() end, onStart = function() {body} end }}"
    );
    check(game.write(CONTROLLER, text))
}

#[test]
fn a_nil_in_a_patch_is_reported_at_its_key() {
    let game = game();
    for patch in [
        "({ card = nil })",
        "{ page = 1, ['card'] = nil }",
        "({ card = nil :: any } :: any)",
    ] {
        let run = controller(&game, &format!("_G.hand:patch{patch}"));
        assert_eq!(
            run.findings(),
            [format!("nil-in-patch {CONTROLLER}:3")],
            "{patch}"
        );
    }
    for call in [
        "patch({ card = { back = nil } })",
        "patch({ card = false })",
        "set({ card = nil })",
        "patch()",
    ] {
        assert_eq!(
            controller(&game, &format!("_G.hand:{call}")).findings(),
            NONE,
            "{call}"
        );
    }
}

#[test]
fn a_controller_neither_creates_nor_finds_gui() {
    let game = game();
    for body in [
        "Instance.new('ScreenGui') Instance.new('Frame')",
        "local new, class = Instance.new, 'UICorner' new(class)",
        "player.PlayerGui.Shop.Enabled = true",
        "_G.shop:Clone().Parent = player:WaitForChild('PlayerGui')",
        "_G.gui = player:FindFirstChildOfClass('PlayerGui')",
    ] {
        let wanted = [format!("controller-holds-gui {CONTROLLER}:3")];
        assert_eq!(controller(&game, body).findings(), wanted, "{body}");
    }
    for body in [
        "Instance.new('Part') Instance.new('Highlight') print('PlayerGui')",
        "game:GetService('StarterGui'):SetCore('ResetButtonCallback', false)",
        "player.PlayerGui.ScreenOrientation = Enum.ScreenOrientation.Portrait",
    ] {
        assert_eq!(controller(&game, body).findings(), NONE, "{body}");
    }
}

#[test]
fn a_component_reaches_no_state_by_any_way() {
    let game = game();
    game.write(
        "src/client/Prices.luau",
        "return { require(script.Parent.WelcomeController) }",
    );
    game.write(
        "src/client/Buy.luau",
        "return function() game.ReplicatedStorage.Buy:FireServer() end",
    );
    // It only holds the faulty component, and is not reported as well.
    game.write(
        "src/client/App.luau",
        format!("{HEAD} return {{ require(Storage.Shared.React), require(Client.Shop) }}"),
    );
    for (body, said) in [
        (
            "require(Client.WelcomeController)",
            "a controller: WelcomeController",
        ),
        (
            "local _ = function() require('./Prices') end",
            "a controller: Prices -> WelcomeController",
        ),
        ("require(Client.Buy)", "the network: Buy"),
        ("Storage.Sell:FireServer()", "the network: Sell"),
    ] {
        let run = component(&game, body);
        assert_eq!(
            run.findings(),
            [format!("component-reaches-state {SHOP}:2")],
            "{body}"
        );
        assert_has(&run.first(), said);
    }
    game.remove("src/client/App.luau");
    for body in [
        "require(Storage.Shared.Greeting) require(Storage.Conductor.UIValue)",
        "type Controller = typeof(require(Client.WelcomeController))",
        "require(Storage.Conductor.Screen).mount('Shop', print, require(Client.WelcomeController))",
    ] {
        assert_eq!(component(&game, body).findings(), NONE, "{body}");
    }
}

#[test]
fn a_game_with_other_ui_is_left_alone() {
    let game = game();
    game.remove(USER);
    controller(
        &game,
        "Instance.new('ScreenGui') _G.hand:patch({ card = nil })",
    );
    assert_eq!(
        component(&game, "require(Client.WelcomeController)").findings(),
        NONE
    );
}
