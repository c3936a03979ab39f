--!strict
--[[
	Each migration changes a save from the version before its number, in place, and must not yield.
	Add the next number; never change or remove one that has been released.

	[1] = function(data)
		data.Currency.Gold, data.Currency.Coins = data.Currency.Coins, nil
	end,
]]

local ServerScriptService = game:GetService("ServerScriptService")

local Data = require(ServerScriptService.Conductor.Data)

local migrations: { Data.Migration } = {}

return migrations
