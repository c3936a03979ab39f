--!nocheck
local Completion = require(script.Parent.Completion)
local History = require(script.Parent.History)

local COMMANDS = {
	{
		name = "kick",
		summary = "Kicks.",
		usage = "kick <who>",
		parameters = { { choices = { "all" }, takesPlayers = true } },
	},
	{ name = "kit", summary = "", usage = "", parameters = { { choices = { "Fire Sword" }, takesPlayers = false } } },
}

local function lines(line)
	local found = {}
	for _, suggestion in Completion.of(line, COMMANDS, { "Ada", "All", "Bob" }).suggestions do
		table.insert(found, suggestion.line)
	end
	return found
end

return function()
	it("completes commands, choices and players, in any letter case", function()
		expect(lines("")).to.deepEqual({ "kick ", "kit " })
		expect(lines("KIC")).to.deepEqual({ "kick " })
		expect(lines("kick a")).to.deepEqual({ "kick all ", "kick Ada " })
		expect(lines("kick @")).to.deepEqual({ "kick @All " })
		expect(lines("kick Ada,b")).to.deepEqual({ "kick Ada,Bob " })
		expect(lines('kit "fire s')).to.deepEqual({ 'kit "Fire Sword" ' })
		expect(lines("kick Ada ")).to.deepEqual({})
		expect(lines("nothing [%")).to.deepEqual({})
	end)

	it("shows the usage of the command that is being typed", function()
		expect(Completion.of("kick A", COMMANDS, {}).hint).to.equal("kick <who> - Kicks.")
		expect(Completion.of("ki", COMMANDS, {}).hint).to.equal(nil)
	end)

	it("steps through the history, and back to what was being typed", function()
		local history = History.new()
		for _, line in { "one", "two", "two" } do
			history.add(line)
		end
		local shown, seen = "draft", {}
		for _, steps in { -1, -1, -1, 1, 1, 1 } do
			shown = history.move(steps, shown)
			table.insert(seen, shown)
		end
		expect(seen).to.deepEqual({ "two", "one", "one", "two", "draft", "draft" })
	end)
end
