--!strict
local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Label = require(script.Parent.Label)
local React = require(ReplicatedStorage.Vendor.React)
local ReactRoblox = require(ReplicatedStorage.Vendor.ReactRoblox)
local Stack = require(script.Parent.Stack)

local controls = { horizontal = true, gap = 16 }

local function story(props: { controls: typeof(controls) }): React.Node
	return React.createElement(Stack, { horizontal = props.controls.horizontal, gap = props.controls.gap }, {
		First = React.createElement(Label, { text = "First", layout = { LayoutOrder = 1 } }),
		Second = React.createElement(Label, { text = "Second", layout = { LayoutOrder = 2 } }),
	})
end

return { react = React, reactRoblox = ReactRoblox, controls = controls, story = story }
