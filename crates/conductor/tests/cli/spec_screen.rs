//! A spec's view of a player's screen, and its clicks there.

use crate::game::Game;

const CLIENT: &str = "local O = UDim2.fromOffset
local function new(class, parent, properties)
	local it = Instance.new(class)
	for name, value in properties do it[name] = value end
	it.Parent = parent
	return it
end
local gui = new('ScreenGui', game.Players.LocalPlayer.PlayerGui, { Name = 'Gui', ZIndexBehavior = 'Sibling' })
local log = new('TextLabel', gui, { Name = 'Log', Text = '', Position = O(0, 300) })
local function note(text) log.Text ..= text .. ';' end
local function button(text, x, parent)
	local it = new('TextButton', parent or gui, { Name = text:gsub('%b<>', '') .. 'Button', Text = text, RichText = true, Position = O(x, 0), Size = O(50, 50) })
	it.Activated:Connect(function() note(it.ContentText) end)
	return it
end
local buy = button('<b>Buy</b>', 0)
for _, event in { 'MouseEnter', 'MouseLeave', 'MouseButton1Down', 'MouseButton1Click', 'MouseButton1Up' } do
	buy[event]:Connect(function() note(event) end)
end
new('TextLabel', button('Outer', 60), { Text = 'Inner', Size = O(50, 50) })
button('Hidden', 0, new('Frame', gui, { Name = 'Menu', Visible = false }))
button('Covered', 120) button('Half', 180) button('Glass', 240)
new('Frame', gui, { Name = 'Cover', Position = O(120, 0), Size = O(90, 50) })
new('Frame', gui, { Position = O(240, 0), Size = O(50, 50), BackgroundTransparency = 1 })
button('Far', 5000) button('Twin', 300) button('Twin', 360)
button('Scrolled', 90, new('ScrollingFrame', gui, { Position = O(0, 100), Size = O(50, 50) }))
local box = new('TextBox', gui, { Text = '', PlaceholderText = 'Name', Position = O(420, 0), Size = O(50, 50) })
box.FocusLost:Connect(function(isSubmitted) note(`{box.Text} {isSubmitted}`) end)";

#[track_caller]
fn passes(body: &str) {
    let spec = format!(
        "return function() it('plays', function(context)
            context.world.start()
            local ada = context.world.join()
            context.world.advance(1)
            local function log() return ada.run(function() return game.Players.LocalPlayer.PlayerGui.Gui.Log.Text end) end
            local function refuses(text, why) expect(function() ada.click(text) end).to.throw(why) end
            {body}
        end) end"
    );
    let game = Game::new(&[
        ("client/Main.client.luau", CLIENT),
        ("server/A.spec.luau", &spec),
    ]);
    let run = game.run(&["test"]);
    assert_eq!(run.code, 0, "{}{}", run.out, run.err);
}

/// The order of events was recorded on a live client, by rbx-native's `GuiRuntime` probe.
#[test]
fn a_button_is_clicked_by_its_text_or_its_name() {
    passes(
        "for _, text in { 'Buy', 'Inner', 'Half', 'GlassButton' } do ada.click(text) end
        ada.tapAt(65, 60) ada.clickAt(65, 50)
        expect(log()).to.equal('MouseEnter;MouseButton1Down;MouseButton1Click;MouseButton1Up;Buy;MouseLeave;Outer;Half;Glass;Outer;')",
    );
}

#[test]
fn a_click_that_no_player_could_make_fails_with_the_reason() {
    passes(
        "refuses('Hidden', 'it is hidden, as Menu.Visible is false')
        refuses('Covered', 'it is covered by Players.Player1.PlayerGui.Gui.Cover')
        refuses('Far', 'it is off screen, at 5000, 58')
        refuses('Scrolled', 'clipped or scrolled it away')
        refuses('Twin', '2 buttons say \"Twin\"')
        refuses('Sell', 'no button says \"Sell\"; the visible ones say \"Buy\"')
        expect(log()).to.equal('')",
    );
}

#[test]
fn a_spec_reads_the_screen_and_types() {
    passes(
        "local buy = ada.find('Buy')
        expect(`{buy.x} {buy.y} {buy.width} {buy.path}`).to.equal('0 58 50 Players.Player1.PlayerGui.Gui.BuyButton')
        expect(ada.find('Hidden') or ada.find('Far') or ada.find('Scrolled')).to.equal(nil)
        expect(table.concat(ada.texts(), ' ')).to.equal('Buy Outer Inner Covered Half Glass Twin Twin Name')
        expect(function() ada.typeText('x') end).to.throw('no TextBox has the focus')
        ada.click('Name') ada.typeText('Zoëé') ada.press(Enum.KeyCode.Backspace) ada.press(Enum.KeyCode.Return)
        ada.click('Zoë') ada.typeText('Bo') ada.clickAt(900, 900)
        expect(log()).to.equal('Zoë true;Bo false;')",
    );
}
