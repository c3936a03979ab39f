--!strict
--[=[
	@class Console

	A client's end of the admin console. It decides nothing: the server parses each line, and checks
	the sender's role.
]=]

local Players = game:GetService("Players")

local Completion = require(script.Completion)
local History = require(script.History)
local Network = require(script.Parent.Network)
local Observable = require(script.Parent.Observable)
local Words = require(script.Words)

export type Signature = Completion.Signature
export type Completion = Completion.Completion
export type Reply = { succeeded: boolean, text: string }

local Console = {}

local commands: Observable.Observable<{ Signature }> = Observable.new({} :: { Signature })
local history = History.new()

Network.Admin.Commands.On(function(signatures: { Signature })
	commands:Set(signatures)
end)

--- Calls `hook` when this player gains commands, and what it returns if they lose them all. For most
--- players it never runs.
function Console.whileAllowed(hook: () -> () -> ())
	local cleanUp: (() -> ())? = nil
	commands:Observe(function(own)
		if #own > 0 and not cleanUp then
			cleanUp = hook()
		elseif #own == 0 and cleanUp then
			cleanUp()
			cleanUp = nil
		end
	end)
end

--- The commands that the server has told this player of.
function Console.getCommands(): { Signature }
	return table.clone(commands:Get())
end

--- Sends a line to the server, adds it to the history, and yields for the reply. It never raises.
function Console.run(line: string): Reply
	history.add(line)
	if #line > Words.LONGEST_LINE then
		return { succeeded = false, text = `A line may have at most {Words.LONGEST_LINE} bytes.` }
	end
	local wasAnswered, reply = pcall(Network.Admin.Run.Invoke, line)
	if wasAnswered then
		return reply
	end
	return { succeeded = false, text = "The server did not answer. The command may still have run." }
end

--- What could come next on the line, from this player's commands and the players who are here.
function Console.complete(line: string): Completion
	local names = {}
	for _, player in Players:GetPlayers() do
		table.insert(names, player.Name)
	end
	return Completion.of(line, commands:Get(), names)
end

--- An earlier line for -1, and a later one for 1. Past the newest comes what was being typed.
function Console.recall(steps: number, shown: string): string
	return history.move(steps, shown)
end

return table.freeze(Console)
