--!strict
local ReplicatedStorage = game:GetService("ReplicatedStorage")

local React = require(ReplicatedStorage.Vendor.React)
local ReactRoblox = require(ReplicatedStorage.Vendor.ReactRoblox)
local Toasts = require(script.Parent.Toasts)
local UIValue = require(ReplicatedStorage.Conductor.UIValue)

local controls = { text = "A new round starts in a minute" }

local function story(props: { controls: typeof(controls) }): React.Node
	local toasts: { Toasts.Toast } = {
		{ kind = "Info", text = props.controls.text },
		{ kind = "Success", text = "You bought 100 coins" },
		{ kind = "Warning", text = "A long message wraps, and a <b>tag</b> in it stays text" },
		{ kind = "Error", text = "That did not work. Try again" },
	}
	return React.createElement(Toasts, { toasts = UIValue.new(toasts) })
end

return { react = React, reactRoblox = ReactRoblox, controls = controls, story = story }
