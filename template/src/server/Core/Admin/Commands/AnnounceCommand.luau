--!strict
local ReplicatedStorage = game:GetService("ReplicatedStorage")
local ServerScriptService = game:GetService("ServerScriptService")

local Argument = require(ServerScriptService.Conductor.Admin.Argument)
local Command = require(ServerScriptService.Conductor.Admin.Command)
local NotificationService = require(ServerScriptService.Server.Core.NotificationService)
local Sound = require(ServerScriptService.Conductor.Sound)
local Sounds = require(ReplicatedStorage.Shared.Sounds)

return Command.define({
	name = "announce",
	role = "Moderator",
	summary = "Shows a message to everyone on this server.",
	arguments = Argument.list(Argument.publicText("message")),
	run = function(_context: Command.Context, message: string)
		NotificationService.notifyAll(message)
		Sound.playForAll(Sounds.Alert)
		return "Announced."
	end,
})
