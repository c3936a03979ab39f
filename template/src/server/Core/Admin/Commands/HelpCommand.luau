--!strict
local ServerScriptService = game:GetService("ServerScriptService")

local Argument = require(ServerScriptService.Conductor.Admin.Argument)
local Command = require(ServerScriptService.Conductor.Admin.Command)

return Command.define({
	name = "help",
	role = "Moderator",
	summary = "Lists your commands, or explains one.",
	arguments = Argument.list(Argument.optional(Argument.word("command"))),
	run = function(context: Command.Context, name: string?)
		local lines = {}
		for _, command in context.commands do
			if name == nil or string.lower(name) == command.name then
				table.insert(lines, `{command.usage} - {command.summary}`)
			end
		end
		return if #lines > 0 then table.concat(lines, "\n") else context.refuse("You have no such command.")
	end,
})
