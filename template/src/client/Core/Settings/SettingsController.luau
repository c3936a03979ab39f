--!strict
--- Lets the player change their saved settings.

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Mirror = require(ReplicatedStorage.Conductor.Mirror)
local Profile = require(ReplicatedStorage.Client.Core.Data.Profile)
local Screen = require(ReplicatedStorage.Conductor.Screen)
local SettingsMenu = require(script.Parent.SettingsMenu)
local Theme = require(ReplicatedStorage.Client.UI.Theme)
local UIValue = require(ReplicatedStorage.Conductor.UIValue)

local SettingsController = {}

local isOpen = UIValue.new(false)

local function level(name: string, setting: Mirror.Setting<number>): SettingsMenu.Level
	local value = UIValue.new(setting.get())
	setting.observe(function(saved)
		value:set(saved)
	end)

	return {
		name = name,
		value = value,
		onChange = function(changed)
			-- The menu does not wait for the server's answer.
			value:set(changed)
			setting.set(changed)
		end,
	}
end

function SettingsController.onInit() end

function SettingsController.onStart()
	Screen.mount("Settings", SettingsMenu, {
		isOpen = isOpen,
		levels = { level("Music", Profile.Settings.MusicVolume), level("Effects", Profile.Settings.EffectsVolume) },
		onOpen = function()
			isOpen:set(true)
		end,
		onClose = function()
			isOpen:set(false)
		end,
	}, Theme.layer.menu)
end

return SettingsController
