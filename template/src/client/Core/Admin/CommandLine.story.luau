--!strict
local ReplicatedStorage = game:GetService("ReplicatedStorage")

local CommandLine = require(script.Parent.CommandLine)
local React = require(ReplicatedStorage.Vendor.React)
local ReactRoblox = require(ReplicatedStorage.Vendor.ReactRoblox)
local Stack = require(ReplicatedStorage.Client.UI.Stack)
local UIValue = require(ReplicatedStorage.Conductor.UIValue)

local controls = { line = "kick " }

local function story(props: { controls: typeof(controls) }): React.Node
	local line = UIValue.new(props.controls.line)
	local function edit(text: string)
		line:set(text)
	end
	local function clear()
		edit("")
	end

	return React.createElement(Stack, { horizontal = true, layout = { Size = UDim2.fromOffset(400, 0) } }, {
		Line = React.createElement(CommandLine, { line = line, onEdit = edit, onSubmit = clear, onBack = clear }),
	})
end

return { react = React, reactRoblox = ReactRoblox, controls = controls, story = story }
