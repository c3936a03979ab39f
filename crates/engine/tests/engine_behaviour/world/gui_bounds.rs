use super::game;

const SCREEN: &str = "local gui = make('ScreenGui', 'Gui', Players.LocalPlayer.PlayerGui) \
    local function show(it) print(it.AbsolutePosition, '|', it.AbsoluteSize) end \
    local outer = make('Frame', 'Outer', gui) outer.Size = UDim2.fromOffset(200, 100) \
    local inner = make('Frame', 'Inner', outer) inner.Size = UDim2.fromScale(0.5, 0.5) ";

#[track_caller]
fn shows(code: &str, expected: &[&str]) {
    let log = game("", &format!("{SCREEN}{code}"))
        .with_players(1)
        .log(1.0);
    let printed = log.iter().filter_map(|it| it.strip_prefix("1: "));
    assert_eq!(
        Vec::from_iter(printed.filter(|it| !it.starts_with("gap"))),
        expected
    );
}

#[test]
fn a_screen_is_measured_from_below_the_top_bar() {
    shows(
        "show(gui) gui.IgnoreGuiInset = true show(gui) gui.ScreenInsets = 'TopbarSafeInsets' show(gui)",
        &[
            "0, 0 | 1920, 1022",
            "0, -58 | 1920, 1080",
            "164, -58 | 1756, 58",
        ],
    );
}

#[test]
fn scale_offset_anchor_and_padding_place_a_frame() {
    shows(
        "outer.Position, outer.AnchorPoint = UDim2.new(0.5, 10, 1, 0), Vector2.new(0.5, 1) show(outer)
        local padding = make('UIPadding', 'Padding', outer)
        padding.PaddingLeft, padding.PaddingBottom = UDim.new(0, 25), UDim.new(0.25, 0) show(inner)
        inner.SizeConstraint = 'RelativeYY' show(inner) inner.SizeConstraint = 'RelativeXX' show(inner)",
        &["870, 922 | 200, 100", "895, 922 | 87.5, 37.5", "895, 922 | 37.5, 37.5", "895, 922 | 87.5, 87.5"],
    );
}

#[test]
fn what_needs_layout_is_not_simulated() {
    shows(
        "local function has(name) return (pcall(function() return inner[name] end)) end
        local function check() print(has('AbsolutePosition'), has('AbsoluteSize')) end
        for _, class in { 'UIListLayout', 'UIGridLayout', 'UIScale', 'UISizeConstraint' } do
            local it = make(class, class, outer) check() it:Destroy() end
        outer.Rotation = 5 check() outer.AutomaticSize = 'X' check()
        inner.Parent = make('ScrollingFrame', 'Scroll', gui) check()
        inner.Parent = gui check() gui.Parent = nil check()",
        &[
            "false true",
            "false false",
            "false false",
            "false false",
            "false true",
            "false false",
            "false false",
            "true true",
            "false false",
        ],
    );
}

#[test]
fn listening_for_a_new_size_warns() {
    shows(
        "inner:GetPropertyChangedSignal('AbsoluteSize'):Connect(print)",
        &[
            "warning: client/Main.client.luau:1: GuiBase2d.AbsoluteSize is not simulated, and never fires",
        ],
    );
}
