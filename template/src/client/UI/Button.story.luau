--!strict
local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Button = require(script.Parent.Button)
local React = require(ReplicatedStorage.Vendor.React)
local ReactRoblox = require(ReplicatedStorage.Vendor.ReactRoblox)

local controls = { text = "Play", primary = true }

local function story(props: { controls: typeof(controls) }): React.Node
	return React.createElement(Button, {
		text = props.controls.text,
		primary = props.controls.primary,
		onActivated = function()
			print("Activated")
		end,
	})
end

return { react = React, reactRoblox = ReactRoblox, controls = controls, story = story }
