--!strict
--- Grants each purchase once, and knows who owns each game pass.

local ServerScriptService = game:GetService("ServerScriptService")

local Passes = require(ServerScriptService.Conductor.Purchases.Passes)
local Products = require(ServerScriptService.Conductor.Purchases.Products)

-- At once, not in onInit: a receipt that finds no handler is confirmed with nothing granted.
Products.takeReceipts()

local PurchaseService = {
	--[[
		Declares a developer product, in the service that owns what it grants:

		PurchaseService.product({ name = "CoinPack", ids = { default = 123 }, grant = function(player) end })
	]]
	product = Products.declare,
	--- Declares a game pass, as in `PurchaseService.pass({ name = "Vip", ids = { default = 456 } })`.
	pass = Passes.declare,
}

function PurchaseService.onInit() end

function PurchaseService.onStart() end

return PurchaseService
