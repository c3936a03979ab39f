--!strict
--- Every sound in the game. These assets ship with Roblox, so they need no upload and no permission.

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Catalogue = require(ReplicatedStorage.Conductor.Sound.Catalogue)

return Catalogue.new({
	Alert = Catalogue.cue({
		id = "rbxasset://sounds/volume_slider.ogg",
		bus = "Effects",
		pitch = 0.6,
		cooldown = 1,
		ducks = { Music = 0.3 },
	}),
	Click = Catalogue.cue({ id = "rbxasset://sounds/volume_slider.ogg", bus = "Effects", cooldown = 0.05 }),
	Reward = Catalogue.cue({
		id = "rbxasset://sounds/volume_slider.ogg",
		bus = "Effects",
		pitch = 2,
		pitchVariation = 0.1,
	}),
})
