--!strict
local ReplicatedStorage = game:GetService("ReplicatedStorage")
local ServerScriptService = game:GetService("ServerScriptService")

local Argument = require(ServerScriptService.Conductor.Admin.Argument)
local Command = require(ServerScriptService.Conductor.Admin.Command)
local Conductor = require(ReplicatedStorage.Conductor)

return Command.define({
	name = "boot",
	role = "Admin",
	summary = "Shows how this server started.",
	arguments = Argument.list(),
	run = function(context: Command.Context)
		local report = Conductor.getReport() or context.refuse("The server has not booted.")
		local lines = { `Booted in {math.round(report.seconds * 1000)} ms. Problems: {#report.problems}` }
		for _, problem in report.problems do
			table.insert(lines, `{problem.name} {problem.message}`)
		end
		for _, entry in report.order do
			table.insert(lines, `{entry.name}: {entry.state}, {math.round(entry.initSeconds * 1000)} ms`)
		end
		return table.concat(lines, "\n")
	end,
})
