--!strict
--- Parses the arguments of a command that the sender may run, and runs it.

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Audit = require(script.Parent.Audit)
local Command = require(script.Parent.Command)
local Threads = require(ReplicatedStorage.Conductor.Threads)
local Words = require(ReplicatedStorage.Conductor.Console.Words)

local LONGEST_REPLY = 8000

--- The key of a refusal's reason, which tells it from any error.
local REASON = {}

export type Reply = { succeeded: boolean, text: string }

local Invocation = {}

function Invocation.refuse(reason: string): never
	return error({ [REASON] = reason })
end

local function parse(command: Command.Command, context: Command.Context, line: string): { unknown }
	local words, parameters = Words.split(line), command.parameters
	local usage = `Usage: {command.signature.usage}`
	local takesRest = #parameters > 0 and parameters[#parameters].takesRest
	if #words - 1 > #parameters and not takesRest then
		context.refuse(`That is too many arguments. {usage}`)
	end
	local values: { unknown } = {}
	for index, parameter in parameters do
		local word = words[index + 1]
		if not word then
			if not parameter.isOptional then
				context.refuse(`<{parameter.name}> is missing. {usage}`)
			end
		elseif parameter.takesRest then
			values[index] = parameter.parse(context, string.sub(line, word.first, words[#words].last))
		elseif word.isUnfinished then
			context.refuse("A quote is never closed.")
		else
			values[index] = parameter.parse(context, word.text)
		end
	end
	return values
end

--- Makes any text fit to send.
local function fit(text: string): string
	local kept = string.sub(text, 1, LONGEST_REPLY)
	local isValid, invalidAt = utf8.len(kept)
	if not isValid then
		kept = string.sub(kept, 1, invalidAt :: number - 1)
	end
	return if kept == text then text else `{kept}\n({#text - #kept} more bytes)`
end

function Invocation.run(
	command: Command.Command,
	context: Command.Context,
	line: string,
	record: (Audit.Outcome) -> ()
): Reply
	local succeeded, result = xpcall(function(): any
		local values = parse(command, context, line)
		-- The lookups yield, and one who was kicked meanwhile has no more say.
		if not context.player.Parent then
			context.refuse("You have left.")
		end
		record("ran")
		return command.run(context, table.unpack(values, 1, #command.parameters)) or "Done."
	end, function(raised: any): any
		return if type(raised) == "table" and raised[REASON] then raised else debug.traceback(tostring(raised), 2)
	end)

	if succeeded then
		return { succeeded = true, text = fit(tostring(result)) }
	elseif type(result) == "table" then
		record("refused")
		return { succeeded = false, text = fit(result[REASON]) }
	end
	record("failed")
	Threads.report(result)
	return { succeeded = false, text = `{command.signature.name} raised an error, which is in the server's log.` }
end

return Invocation
