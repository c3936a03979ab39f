use conductor_datatypes::{EnumItem, Vector2};
use conductor_engine::{Device, Input, InputState, MouseButton, Visitor};

use super::{find, game};

const LISTEN: &str = "local service = game:GetService('UserInputService')
    for _, name in { 'InputBegan', 'InputChanged', 'InputEnded' } do
        service[name]:Connect(function(it, taken)
            print(name, it.UserInputType.Name, it.KeyCode.Name, it.Position.X, taken, service:IsKeyDown(Enum.KeyCode.E))
        end)
    end ";

fn key(name: &str, state: InputState) -> Input {
    Input::Key(EnumItem::named("KeyCode", name).unwrap(), state)
}

#[test]
fn keys_and_the_mouse_reach_user_input_service() {
    let live = game("", LISTEN).with_players(1);
    live.logs(1.0, &[]);
    let mouse = Input::MouseMove(Vector2::new(5.0, 6.0));
    for input in [
        key("E", InputState::Begin),
        mouse,
        key("E", InputState::End),
    ] {
        live.client(1).send_input(input);
    }
    live.logs(
        1.0,
        &[
            "1: InputBegan Keyboard E 0 false true",
            "1: InputChanged MouseMovement None 5 false true",
            "1: InputEnded Keyboard E 0 false false",
        ],
    );
}

#[test]
fn a_touch_keeps_one_input_object() {
    let live = game(
        "",
        "local service = game:GetService('UserInputService') print(service.TouchEnabled, service.KeyboardEnabled)
        local touch = service.TouchStarted:Wait() print(service.TouchEnded:Wait() == touch, touch.Position)",
    )
    .with_players(0);
    let client = live.join(Visitor {
        device: Device::Phone,
        ..Visitor::numbered(1)
    });
    live.logs(1.0, &["1: true false"]);
    client.send_input(Input::Touch(Vector2::ZERO, InputState::Begin));
    client.send_input(Input::Touch(Vector2::ONE, InputState::End));
    live.logs(1.0, &["1: true 1, 1, 0"]);
}

#[test]
fn actions_take_turns_until_one_sinks_the_input() {
    let live = game(
        "",
        &format!(
            "{LISTEN} local actions = game:GetService('ContextActionService')
            local function handler(name) print(name) return if name == 'new' then nil else Enum.ContextActionResult.Pass end
            actions:BindActionAtPriority('high', handler, false, 3000, Enum.UserInputType.Keyboard)
            actions:BindAction('old', handler, false, Enum.KeyCode.E) actions:BindAction('new', handler, false, Enum.KeyCode.E)"
        ),
    )
    .with_players(1);
    live.logs(1.0, &[]);
    live.client(1).send_input(key("E", InputState::Begin));
    live.logs(
        1.0,
        &["1: high", "1: new", "1: InputBegan Keyboard E 0 true true"],
    );
}

#[test]
fn a_click_activates_the_equipped_tool_on_both_sides() {
    let report = "for _, name in { 'Equipped', 'Activated' } do tool[name]:Connect(function() print(name) end) end";
    let live = game(
        &format!("local tool = make('Tool', 'T', Players.PlayerAdded:Wait().Backpack) tool.RequiresHandle = false {report}"),
        &format!("local player = Players.LocalPlayer local tool = player.Backpack:WaitForChild('T') {report}
            player.CharacterAdded:Wait().Humanoid:EquipTool(tool)"),
    )
    .with_players(1);
    live.logs(1.0, &["Equipped", "1: Equipped"]);
    live.client(1)
        .send_input(Input::MouseButton(MouseButton::Left, InputState::Begin));
    live.logs(1.0, &["Activated", "1: Activated"]);
}

#[test]
fn a_player_can_click_only_what_is_shown() {
    let live = game(
        "make('ProximityPrompt', 'Prompt', workspace.Floor).Triggered:Connect(print)",
        "local gui = make('ScreenGui', 'Gui', Players.LocalPlayer.PlayerGui)
        make('TextButton', 'Go', gui).Activated:Connect(function() print('go') gui.Enabled = false end)",
    )
    .with_players(1);
    live.logs(1.0, &[]);
    let client = live.client(1);
    let button = find(client.engine(), "game.Players.LocalPlayer.PlayerGui.Gui.Go");
    client.click(button).unwrap();
    client
        .click(find(client.engine(), "workspace.Floor.Prompt"))
        .unwrap();
    live.logs(1.0, &["Player1", "1: go"]);
    assert_eq!(
        client.click(button).unwrap_err(),
        "Players.Player1.PlayerGui.Gui.Go cannot be clicked: Gui.Enabled is false"
    );
}

#[test]
fn a_test_can_raise_touched() {
    let code = "workspace.Floor.Touched:Connect(function(it) print(Players:GetPlayerFromCharacter(it.Parent)) end)";
    let live = game(code, code).with_players(1);
    live.logs(1.0, &[]);
    let [floor, foot] =
        ["workspace.Floor", "workspace.Player1.LeftFoot"].map(|it| find(live.server.engine(), it));
    live.server.touch(floor, foot).unwrap();
    live.logs(1.0, &["Player1", "1: Player1"]);
}

#[test]
fn the_camera_projects_a_ray_back_to_its_pixel() {
    game(
        "",
        "local camera = workspace.CurrentCamera local ray = camera:ScreenPointToRay(100, 200)
        local point, isShown = camera:WorldToScreenPoint(ray.Origin + ray.Direction * 10)
        print(camera.ViewportSize, math.round(point.X), math.round(point.Y), isShown)",
    )
    .plays(&["1: 1920, 1080 100 200 true"]);
}

#[test]
fn a_button_must_be_active_and_interactable() {
    let live = game(
        "",
        "local gui = make('ScreenGui', 'Gui', Players.LocalPlayer.PlayerGui)
        for _, name in { 'Active', 'Interactable' } do make('TextButton', name .. 'Off', gui)[name] = false end",
    )
    .with_players(1);
    live.logs(1.0, &[]);
    let client = live.client(1);
    for name in ["Active", "Interactable"] {
        let path = format!("game.Players.LocalPlayer.PlayerGui.Gui.{name}Off");
        let refusal = client.click(find(client.engine(), &path)).unwrap_err();
        assert!(refusal.ends_with(&format!(".{name} is false")), "{refusal}");
    }
}
