--!strict
-- The server's fields, generated from ProfileTemplate by `conductor check --fix`. Do not edit.
-- stylua: ignore start

local ServerScriptService = game:GetService("ServerScriptService")

local Data = require(ServerScriptService.Conductor.Data)

export type Profile = {
	Currency: {
		Coins: Data.Field<number>,
	},
	Settings: {
		MusicVolume: Data.Field<number>,
		EffectsVolume: Data.Field<number>,
	},
}

local fields: { Data.Declared } = {
	{ path = { "Currency", "Coins" }, shape = "number" },
	{ path = { "Settings", "MusicVolume" }, shape = { range = { isWhole = false, max = 1, min = 0 } }, isSetting = true },
	{ path = { "Settings", "EffectsVolume" }, shape = { range = { isWhole = false, max = 1, min = 0 } }, isSetting = true },
}

return fields
