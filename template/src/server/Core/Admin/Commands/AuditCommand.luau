--!strict
local ServerScriptService = game:GetService("ServerScriptService")

local Admin = require(ServerScriptService.Conductor.Admin)
local Argument = require(ServerScriptService.Conductor.Admin.Argument)
local Command = require(ServerScriptService.Conductor.Admin.Command)

-- Only for the owner, since the log shows the commands of every role.
return Command.define({
	name = "audit",
	role = "Owner",
	summary = "Shows the latest commands on this server.",
	arguments = Argument.list(Argument.optional(Argument.integer("count", 1, 100))),
	run = function(_context: Command.Context, count: number?)
		local log, lines = Admin.getAuditLog(), {}
		for index = #log, math.max(1, #log - (count or 20) + 1), -1 do
			local entry = log[index]
			table.insert(lines, `{os.date("!%X", entry.time)} {entry.name}, {entry.outcome}: {entry.line}`)
		end
		return table.concat(lines, "\n")
	end,
})
