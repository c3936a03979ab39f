--!strict
--- What could come next on a command line.

local Words = require(script.Parent.Words)

local MOST_SUGGESTIONS = 20

--- All that a client is told of a command.
export type Signature = {
	name: string,
	summary: string,
	--- Such as `kick <players> [reason]`.
	usage: string,
	parameters: { { choices: { string }, takesPlayers: boolean } },
}

export type Suggestion = {
	label: string,
	--- The whole line, once it is accepted.
	line: string,
}

export type Completion = {
	--- The usage and summary of the command that is being typed.
	hint: string?,
	suggestions: { Suggestion },
}

local Completion = {}

local function suggest(before: string, typed: string, candidates: { string }): { Suggestion }
	local suggestions = {}
	for _, candidate in candidates do
		if #suggestions < MOST_SUGGESTIONS and Words.startsWith(candidate, typed) then
			local word = if string.find(candidate, "%s") then `"{candidate}"` else candidate
			table.insert(suggestions, { label = candidate, line = `{before}{word} ` })
		end
	end
	return suggestions
end

function Completion.of(line: string, commands: { Signature }, playerNames: { string }): Completion
	local words = Words.split(line)
	if #words == 0 or words[#words].last < #line then
		table.insert(words, { text = "", first = #line + 1, last = #line, isUnfinished = false })
	end
	local before, typed = string.sub(line, 1, words[#words].first - 1), words[#words].text

	local names: { string } = {}
	local command: Signature? = nil
	for _, signature in commands do
		table.insert(names, signature.name)
		if signature.name == string.lower(words[1].text) then
			command = signature
		end
	end

	local parameter = command and command.parameters[#words - 1]
	local candidates = if #words == 1 then names elseif parameter then table.clone(parameter.choices) else {}
	if parameter and parameter.takesPlayers then
		for _, name in playerNames do
			-- `@` keeps a player called "all" from meaning everyone.
			table.insert(candidates, if table.find(parameter.choices, string.lower(name)) then `@{name}` else name)
		end
		local earlier = string.match(typed, "^.*,") or ""
		before, typed = before .. earlier, string.sub(typed, #earlier + 1)
	end
	return {
		hint = if command then `{command.usage} - {command.summary}` else nil,
		suggestions = suggest(before, typed, candidates),
	}
end

return table.freeze(Completion)
