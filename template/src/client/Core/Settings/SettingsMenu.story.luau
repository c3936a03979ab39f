--!strict
local ReplicatedStorage = game:GetService("ReplicatedStorage")

local React = require(ReplicatedStorage.Vendor.React)
local ReactRoblox = require(ReplicatedStorage.Vendor.ReactRoblox)
local SettingsMenu = require(script.Parent.SettingsMenu)
local UIValue = require(ReplicatedStorage.Conductor.UIValue)

local controls = { isOpen = true }

local function level(name: string, first: number): SettingsMenu.Level
	local value = UIValue.new(first)
	return {
		name = name,
		value = value,
		onChange = function(changed)
			value:set(changed)
		end,
	}
end

local function story(props: { controls: typeof(controls) }): React.Node
	local isOpen = UIValue.new(props.controls.isOpen)
	return React.createElement(SettingsMenu, {
		isOpen = isOpen,
		levels = { level("Music", 0.5), level("Effects", 1) },
		onOpen = function()
			isOpen:set(true)
		end,
		onClose = function()
			isOpen:set(false)
		end,
	})
end

return { react = React, reactRoblox = ReactRoblox, controls = controls, story = story }
