--!strict
--- Owns each player's coins: those that they pick up, buy and are given.

local ReplicatedStorage = game:GetService("ReplicatedStorage")
local ServerScriptService = game:GetService("ServerScriptService")

local CoinBinder = require(script.Parent.CoinBinder)
local DataService = require(ServerScriptService.Server.Core.Data.DataService)
local Network = require(ServerScriptService.Server.Network)
local NotificationService = require(ServerScriptService.Server.Core.NotificationService)
local PurchaseService = require(ServerScriptService.Server.Core.Purchases.PurchaseService)
local Sound = require(ServerScriptService.Conductor.Sound)
local Sounds = require(ReplicatedStorage.Shared.Sounds)

local Coins = DataService.Profile.Currency.Coins

local COINS_IN_PACK = 100

local CoinService = {}

--- Returns false, and adds nothing, unless the player's profile is loaded.
function CoinService.add(player: Player, amount: number): boolean
	if amount < 1 or amount % 1 ~= 0 then
		error(`coins are added in whole numbers above 0, not {amount}`, 2)
	end
	return Coins.update(player, function(balance)
		return balance + amount
	end)
end

local function celebrate(player: Player, text: string)
	NotificationService.notify(player, text, "Success")
	Sound.playFor(player, Sounds.Reward)
end

local function collect(player: Player, coin: CoinBinder.Coin)
	if DataService.isLoaded(player) then
		coin:Take()
		CoinService.add(player, 1)
		celebrate(player, "You found a coin")
	end
end

function CoinService.onInit()
	-- Binders start after every onInit, so no coin is missed.
	CoinBinder:GetClassAddedSignal():Connect(function(coin: CoinBinder.Coin)
		coin.Reached:Connect(function(player)
			collect(player, coin)
		end)
	end)

	local pack = PurchaseService.product({
		name = "CoinPack",
		-- Create a developer product in the Creator Dashboard, and put its id here.
		ids = { default = 1 },
		grant = function(player)
			CoinService.add(player, COINS_IN_PACK)
		end,
		onGranted = function(player)
			celebrate(player, `You bought {COINS_IN_PACK} coins`)
		end,
	})
	Network.Coins.Buy.On(pack.prompt)
end

function CoinService.onStart() end

return CoinService
