--!strict
--[[
	All that is saved for a player, with the defaults. Each field names its one writer, and reaches its
	owner's client unless a comment marks it `Private.` After a change, run `conductor check --fix`.

	A list or a map needs its type, as in `{} :: { string }` or `{} :: { [string]: number }`.
	Removing, renaming or retyping a field needs a migration.
]]

return {
	Currency = {
		--- Written only by CoinService.
		Coins = 0,
	},
	Settings = {
		--- Written only by the player, from 0 to 1.
		MusicVolume = 0.5,
		--- Written only by the player, from 0 to 1.
		EffectsVolume = 1,
	},
}
