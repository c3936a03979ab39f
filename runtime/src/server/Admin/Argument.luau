--!strict
--[=[
	@class Argument

	The kinds of argument that a command takes. Each function here returns a description, but is typed
	as the value that it parses to, so that the type checker can hold `run` to the list.
]=]

local TextService = game:GetService("TextService")

local Context = require(script.Parent.Context)
local Targets = require(script.Parent.Targets)

local UNIT_SECONDS: { [string]: number } = { s = 1, m = 60, h = 3600, d = 86400, w = 604800 }
--- Ten years. Anything longer is `forever`.
local LONGEST_DURATION = 10 * 365 * 86400

type Context = Context.Context

export type User = Targets.User

export type Parameter = {
	name: string,
	parse: (context: Context, word: string) -> unknown,
	--- What completion offers.
	choices: { string },
	takesPlayers: boolean,
	--- It takes all that is left of the line, as it was typed.
	takesRest: boolean,
	isOptional: boolean,
}

--- A list of parameters, typed as the values that they parse to.
export type List<Values...> = { parameters: { Parameter }, _values: () -> Values... }

local Argument = {}

local function parameter(name: string, parse: (Context, string) -> any, choices: { string }?): any
	return {
		name = name,
		parse = parse,
		choices = choices or {} :: { string },
		takesPlayers = false,
		takesRest = false,
		isOptional = false,
	}
end

local function with(original: any, flag: string): any
	local copy = table.clone(original)
	copy[flag] = true
	return copy
end

local function bounded(name: string, pattern: string, kind: string, least: number, greatest: number): number
	return parameter(name, function(context, word)
		local value = tonumber(string.match(word, pattern) or "")
		if value and value >= least and value <= greatest then
			return value
		end
		return context.refuse(`{name} must be {kind} from {least} to {greatest}.`)
	end)
end

--- A command's arguments, in order. Optional ones come last, and nothing comes after a text.
function Argument.list<Values...>(...: Values...): List<Values...>
	local parameters: { Parameter } = (table.pack :: any)(...);
	(parameters :: any).n = nil
	for index, current in parameters do
		local previous = parameters[index - 1]
		if type(current) ~= "table" or current.parse == nil then
			error(`argument {index} must be made by a function of Argument`, 2)
		elseif previous and (previous.takesRest or (previous.isOptional and not current.isOptional)) then
			error(`{current.name} cannot come after {previous.name}, which is optional or takes the rest`, 2)
		end
	end
	return { parameters = parameters } :: any
end

--- Nil when the line ends before it.
function Argument.optional<Value>(argument: Value): Value?
	return with(argument, "isOptional")
end

--- A kind of your own. `parse` returns the value, or calls `context.refuse`. It may yield.
function Argument.custom<Value>(name: string, parse: (context: Context, word: string) -> Value, choices: { string }?): Value
	return parameter(name, parse, choices)
end

--- One player who is here: `me`, a username or the start of one, or `#` and a user id.
function Argument.player(name: string): Player
	return with(parameter(name, Targets.player, { "me" }), "takesPlayers")
end

--- At least one player: `all`, `others`, or players with commas between them.
function Argument.players(name: string): { Player }
	return with(parameter(name, Targets.players, { "me", "others", "all" }), "takesPlayers")
end

--- A user who need not be here: `me`, a whole username, or `#` and a user id.
function Argument.user(name: string): User
	return with(parameter(name, Targets.user, { "me" }), "takesPlayers")
end

function Argument.integer(name: string, least: number, greatest: number): number
	return bounded(name, "^%-?%d+$", "a whole number", least, greatest)
end

function Argument.number(name: string, least: number, greatest: number): number
	return bounded(name, "^%-?[%d.]+$", "a number", least, greatest)
end

--- Seconds, from such as `30m` or `7d`. `forever` is `math.huge`.
function Argument.duration(name: string): number
	return parameter(name, function(context, word)
		local count, unit = string.match(string.lower(word), "^(%d+)([smhdw])$")
		local seconds = if count and unit then tonumber(count) :: number * UNIT_SECONDS[unit] else 0
		if seconds > 0 and seconds <= LONGEST_DURATION then
			return seconds
		elseif string.lower(word) == "forever" then
			return math.huge
		end
		return context.refuse(`{name} must be such as 30m, 12h, 7d or 2w, up to ten years, or forever.`)
	end, { "1h", "1d", "7d", "forever" })
end

--- One of the choices, typed in any letter case.
function Argument.choice(name: string, choices: { string }): string
	return parameter(name, function(context, word)
		for _, choice in choices do
			if string.lower(choice) == string.lower(word) then
				return choice
			end
		end
		return context.refuse(`{name} must be one of {table.concat(choices, ", ")}.`)
	end, choices)
end

--- One word, or several in double quotes.
function Argument.word(name: string): string
	return parameter(name, function(_, word)
		return word
	end)
end

--- The rest of the line, unfiltered. Never show it to another player.
function Argument.text(name: string): string
	return with(Argument.word(name), "takesRest")
end

--- The rest of the line, through the text filter that Roblox requires for what other players will see.
function Argument.publicText(name: string): string
	local filtered = parameter(name, function(context, text)
		local succeeded, result = pcall(function()
			return TextService:FilterStringAsync(text, context.player.UserId):GetNonChatStringForBroadcastAsync()
		end)
		return if succeeded then result else context.refuse("Roblox's text filter did not answer. Try again.")
	end)
	return with(filtered, "takesRest")
end

return table.freeze(Argument)
