--!strict
--- Ties each bus to the player's saved volume, and makes sounds audible.

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Profile = require(ReplicatedStorage.Client.Core.Data.Profile)
local Sound = require(ReplicatedStorage.Conductor.Sound)
local Sounds = require(ReplicatedStorage.Shared.Sounds)

local SoundController = {}

function SoundController.onInit()
	Profile.Settings.observe(function(settings)
		Sound.setVolume("Music", settings.MusicVolume)
		Sound.setVolume("Effects", settings.EffectsVolume)
	end)
end

function SoundController.onStart()
	Sound.start(Sounds)
end

return SoundController
