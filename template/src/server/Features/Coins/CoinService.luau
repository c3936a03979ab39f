--!strict
--- Keeps each player's balance of coins.

local ServerScriptService = game:GetService("ServerScriptService")

local DataService = require(ServerScriptService.Server.Core.Data.DataService)
local PurchaseService = require(ServerScriptService.Server.Core.Purchases.PurchaseService)

local Coins = DataService.Profile.Currency.Coins

local PACK_SIZE = 100

local CoinService = {}

--- Returns false if the player's profile is not loaded.
function CoinService.add(player: Player, amount: number): boolean
	return Coins.update(player, function(balance)
		return balance + amount
	end)
end

function CoinService.onInit()
	PurchaseService.product({
		name = "CoinPack",
		ids = { default = 1 },
		grant = function(player)
			CoinService.add(player, PACK_SIZE)
		end,
	})
end

function CoinService.onStart() end

return CoinService
