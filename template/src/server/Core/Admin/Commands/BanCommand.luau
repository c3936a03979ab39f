--!strict
local Players = game:GetService("Players")
local ServerScriptService = game:GetService("ServerScriptService")

local Argument = require(ServerScriptService.Conductor.Admin.Argument)
local Command = require(ServerScriptService.Conductor.Admin.Command)

local PERMANENT = -1

-- Roblox keeps the ban. It needs Players.BanningEnabled, which only Studio can set.
return Command.define({
	name = "ban",
	role = "Admin",
	summary = "Keeps a user out of every place of the game.",
	arguments = Argument.list(Argument.user("user"), Argument.duration("duration"), Argument.text("reason")),
	run = function(context: Command.Context, user: Argument.User, seconds: number, reason: string)
		if user.id == context.player.UserId then
			context.refuse("You cannot ban yourself.")
		end
		Players:BanAsync({
			UserIds = { user.id },
			Duration = if seconds == math.huge then PERMANENT else seconds,
			-- Roblox filters this one itself.
			DisplayReason = reason,
			PrivateReason = `By {context.player.Name} ({context.player.UserId}): {reason}`,
		})
		return `Banned {user.name}.`
	end,
})
