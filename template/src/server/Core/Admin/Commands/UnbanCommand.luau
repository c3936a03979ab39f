--!strict
local Players = game:GetService("Players")
local ServerScriptService = game:GetService("ServerScriptService")

local Argument = require(ServerScriptService.Conductor.Admin.Argument)
local Command = require(ServerScriptService.Conductor.Admin.Command)

return Command.define({
	name = "unban",
	role = "Admin",
	summary = "Lifts a user's ban.",
	arguments = Argument.list(Argument.user("user")),
	run = function(_context: Command.Context, user: Argument.User)
		Players:UnbanAsync({ UserIds = { user.id }, ApplyToUniverse = true })
		return `Unbanned {user.name}.`
	end,
})
