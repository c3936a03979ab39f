--!strict
local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Label = require(script.Parent.Label)
local Panel = require(script.Parent.Panel)
local React = require(ReplicatedStorage.Vendor.React)
local ReactRoblox = require(ReplicatedStorage.Vendor.ReactRoblox)

local controls = { maxWidth = 320 }

local function story(props: { controls: typeof(controls) }): React.Node
	local wide = { Size = UDim2.fromScale(1, 0) }
	return React.createElement(Panel, { maxWidth = props.controls.maxWidth, layout = wide }, {
		Text = React.createElement(Label, { text = "A panel is as tall as what it holds.", layout = wide }),
	})
end

return { react = React, reactRoblox = ReactRoblox, controls = controls, story = story }
