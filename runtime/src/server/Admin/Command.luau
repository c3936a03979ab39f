--!strict
--[=[
	@class Command

	An admin command. Defining one is all that it takes, in any module that the server loads.
]=]

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Argument = require(script.Parent.Argument)
local Completion = require(ReplicatedStorage.Conductor.Console.Completion)
local Context = require(script.Parent.Context)
local Signal = require(ReplicatedStorage.Conductor.Signal)

local OPTIONS = { "name", "role", "summary", "arguments", "run" }

export type Context = Context.Context

export type Definition<Values...> = {
	--- What is typed: lower-case letters, digits and `-`.
	name: string,
	--- The lowest role that may run it. There is no default.
	role: string,
	summary: string,
	arguments: Argument.List<Values...>,
	--- Returns what the sender is told. It may yield.
	run: (context: Context, Values...) -> string,
}

export type Command = {
	role: string,
	signature: Completion.Signature,
	parameters: { Argument.Parameter },
	run: (context: Context, ...any) -> string,
	--- The script and line that defined it.
	origin: string,
}

local Command = {}

local defined: { [string]: Command } = {}
local added: Signal.Signal<Command> = Signal.new()

local function findFault(definition: any): string?
	if type(definition.role) ~= "string" then
		return 'a command needs a role, such as role = "Admin"'
	elseif type(definition.name) ~= "string" or not string.match(definition.name, "^%l[%l%d%-]*$") then
		return "a command needs a name of lower-case letters, digits and -"
	elseif defined[definition.name] then
		return `{defined[definition.name].origin} already defines the command {definition.name}`
	end
	for _, option in OPTIONS do
		if definition[option] == nil then
			return `the command {definition.name} has no {option}`
		end
	end
	for option in definition do
		if not table.find(OPTIONS, option) then
			return `a command has no option called {option}`
		end
	end
	return nil
end

local function sign(name: string, summary: string, parameters: { Argument.Parameter }): Completion.Signature
	local signature: Completion.Signature = { name = name, summary = summary, usage = name, parameters = {} }
	for _, parameter in parameters do
		signature.usage ..= if parameter.isOptional then ` [{parameter.name}]` else ` <{parameter.name}>`
		table.insert(signature.parameters, { choices = parameter.choices, takesPlayers = parameter.takesPlayers })
	end
	return signature
end

--- Raises for a command that has no role, or a name that is taken.
function Command.define<Values...>(definition: Definition<Values...>): Command
	local fault = findFault(definition)
	if fault then
		error(fault, 2)
	end
	local parameters = definition.arguments.parameters
	local command: Command = table.freeze({
		role = definition.role,
		signature = sign(definition.name, definition.summary, parameters),
		parameters = parameters,
		run = definition.run :: any,
		origin = string.format("%s:%d", debug.info(2, "sl")),
	})
	defined[definition.name] = command
	added:Fire(command)
	return command
end

--- Calls `observer` with each command that is defined, now or later.
--- @private
function Command.observe(observer: (command: Command) -> ())
	added:Connect(observer)
	for _, command in defined do
		observer(command)
	end
end

return table.freeze(Command)
