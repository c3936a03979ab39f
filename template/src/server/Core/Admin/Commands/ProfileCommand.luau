--!strict
local ServerScriptService = game:GetService("ServerScriptService")

local Argument = require(ServerScriptService.Conductor.Admin.Argument)
local Command = require(ServerScriptService.Conductor.Admin.Command)
local DataService = require(ServerScriptService.Server.Core.Data.DataService)
local Outline = require(ServerScriptService.Conductor.Admin.Outline)

return Command.define({
	name = "profile",
	role = "Admin",
	summary = "Shows a player's saved data, or a part such as Settings.",
	arguments = Argument.list(Argument.player("player"), Argument.optional(Argument.word("path"))),
	run = function(context: Command.Context, player: Player, path: string?)
		local profile = DataService.inspect(player) or context.refuse(`The profile of {player.Name} has not loaded.`)
		return Outline.of(profile, path) or context.refuse(`A profile has nothing at {path}.`)
	end,
})
