--!strict
--- A button that a mouse, a finger or a gamepad can press.

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Layout = require(script.Parent.Layout)
local React = require(ReplicatedStorage.Vendor.React)
local Screen = require(ReplicatedStorage.Conductor.Screen)
local Sound = require(ReplicatedStorage.Conductor.Sound)
local Sounds = require(ReplicatedStorage.Shared.Sounds)
local Theme = require(script.Parent.Theme)

local e = React.createElement

export type Props = {
	text: string,
	onActivated: () -> (),
	primary: boolean?,
	--- From `Screen.useFocus`, for the button on which a gamepad starts.
	focus: Screen.Focus?,
	layout: Layout.Layout?,
}

local function Button(props: Props): React.Node
	local properties = Layout.apply(props.layout, {
		ref = props.focus,
		BackgroundColor3 = if props.primary then Theme.color.accent else Theme.color.raised,
		FontFace = Theme.font.bold,
		Size = UDim2.fromOffset(Theme.touch, Theme.touch),
		Text = props.text,
		TextColor3 = if props.primary then Theme.color.onAccent else Theme.color.text,
		TextSize = Theme.text.body,
		[React.Event.Activated] = function()
			Sound.play(Sounds.Click)
			props.onActivated()
		end,
	})
	local side = UDim.new(0, if Layout.fitsWidth(props.layout) then Theme.space.large else 0)

	return e("TextButton", properties, {
		Corner = e("UICorner", { CornerRadius = Theme.radius }),
		Padding = e("UIPadding", { PaddingLeft = side, PaddingRight = side }),
	})
end

return Button
