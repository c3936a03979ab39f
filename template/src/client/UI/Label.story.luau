--!strict
local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Label = require(script.Parent.Label)
local React = require(ReplicatedStorage.Vendor.React)
local ReactRoblox = require(ReplicatedStorage.Vendor.ReactRoblox)

local controls = { text = "A <b>tag</b> stays text", size = 20 }

local function story(props: { controls: typeof(controls) }): React.Node
	return React.createElement(Label, { text = props.controls.text, size = props.controls.size })
end

return { react = React, reactRoblox = ReactRoblox, controls = controls, story = story }
