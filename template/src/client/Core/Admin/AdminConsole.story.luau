--!strict
local ReplicatedStorage = game:GetService("ReplicatedStorage")

local AdminConsole = require(script.Parent.AdminConsole)
local React = require(ReplicatedStorage.Vendor.React)
local ReactRoblox = require(ReplicatedStorage.Vendor.ReactRoblox)
local UIValue = require(ReplicatedStorage.Conductor.UIValue)

local controls = { isOpen = true }

local function story(props: { controls: typeof(controls) }): React.Node
	local isOpen, line = UIValue.new(props.controls.isOpen), UIValue.new("kick ")
	local suggestions = {}
	for _, label in { "me", "others", "all", "Ada", "Bob" } do
		table.insert(suggestions, { label = label, line = `kick {label} ` })
	end

	return React.createElement(AdminConsole, {
		isOpen = isOpen,
		line = line,
		completion = UIValue.new({
			hint = "kick <players> [reason] - Removes players." :: string?,
			suggestions = suggestions,
		}),
		entries = UIValue.new({
			{ line = "kick <b>Cy</b>", reply = 'No player here is called "<b>Cy</b>".', succeeded = false },
			{
				line = "profile Ada Settings",
				reply = "Settings.EffectsVolume = 1\nSettings.MusicVolume = 0.5",
				succeeded = true,
			},
			{ line = "announce A new round starts soon", reply = "Announced.", succeeded = true },
		}),
		onEdit = function(text)
			line:set(text)
		end,
		onSubmit = function()
			line:set("")
		end,
		onSetOpen = function(open)
			isOpen:set(open)
		end,
	})
end

return { react = React, reactRoblox = ReactRoblox, controls = controls, story = story }
