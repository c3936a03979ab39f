--!strict
--- Shows the player's coins.

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local CoinCounter = require(script.Parent.CoinCounter)
local Network = require(ReplicatedStorage.Client.Network)
local Profile = require(ReplicatedStorage.Client.Core.Data.Profile)
local Screen = require(ReplicatedStorage.Conductor.Screen)
local Theme = require(ReplicatedStorage.Client.UI.Theme)
local UIValue = require(ReplicatedStorage.Conductor.UIValue)

local CoinController = {}

local balance = UIValue.new(0)

function CoinController.onInit()
	Profile.Currency.Coins.observe(function(coins)
		balance:set(coins)
	end)
end

function CoinController.onStart()
	Screen.mount("Coins", CoinCounter, { balance = balance, onBuy = Network.Coins.Buy.Fire }, Theme.layer.hud)
end

return CoinController
