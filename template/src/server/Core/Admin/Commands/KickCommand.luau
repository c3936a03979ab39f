--!strict
local ServerScriptService = game:GetService("ServerScriptService")

local Argument = require(ServerScriptService.Conductor.Admin.Argument)
local Command = require(ServerScriptService.Conductor.Admin.Command)

return Command.define({
	name = "kick",
	role = "Moderator",
	summary = "Removes players from this server.",
	arguments = Argument.list(Argument.players("players"), Argument.optional(Argument.publicText("reason"))),
	run = function(_context: Command.Context, players: { Player }, reason: string?)
		local names = {}
		for _, player in players do
			player:Kick(reason or "A moderator removed you from this server.")
			table.insert(names, player.Name)
		end
		return `Kicked {table.concat(names, ", ")}.`
	end,
})
