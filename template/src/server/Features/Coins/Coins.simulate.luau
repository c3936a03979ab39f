--!strict
--- Tells `conductor simulate` how a player earns coins, so that they have something to lose.

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local CoinService = require(script.Parent.CoinService)
local Testing = require(ReplicatedStorage.Conductor.Testing)

local simulation: Testing.Simulation = {
	actions = {
		earn = function(client, _context)
			CoinService.add(client.player, 5)
		end,
	},
}

return simulation
