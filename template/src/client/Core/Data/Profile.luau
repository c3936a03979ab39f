--!strict
-- The client's profile, generated from ProfileTemplate by `conductor check --fix`. Do not edit.
-- stylua: ignore start

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Mirror = require(ReplicatedStorage.Conductor.Mirror)

export type Data = {
	Currency: {
		Coins: number,
	},
	Settings: {
		MusicVolume: number,
		EffectsVolume: number,
	},
}

export type Profile = Mirror.View<Data> & {
	Currency: Mirror.View<{
		Coins: number,
	}> & {
		Coins: Mirror.View<number>,
	},
	Settings: Mirror.View<{
		MusicVolume: number,
		EffectsVolume: number,
	}> & {
		MusicVolume: Mirror.Setting<number>,
		EffectsVolume: Mirror.Setting<number>,
	},
}

return Mirror.root :: Profile
