--!strict
--- Welcomes the local player.

local Players = game:GetService("Players")
local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Greeting = require(ReplicatedStorage.Shared.Greeting)

local WelcomeController = {}

local welcome = ""

function WelcomeController.onInit()
	welcome = Greeting.welcome(Players.LocalPlayer.DisplayName, #Players:GetPlayers())
end

function WelcomeController.onStart()
	print(welcome)
end

return WelcomeController
