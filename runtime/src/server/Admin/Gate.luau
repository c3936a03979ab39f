--!strict
--- Stands between players and commands. Every line passes the rate limit, and then the role check.

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Audit = require(script.Parent.Audit)
local Command = require(script.Parent.Command)
local Completion = require(ReplicatedStorage.Conductor.Console.Completion)
local Invocation = require(script.Parent.Invocation)
local RateLimit = require(script.Parent.RateLimit)
local Roles = require(script.Parent.Roles)
local Words = require(ReplicatedStorage.Conductor.Console.Words)

--- The seconds between tries when a lookup fails as a player joins.
local RETRIES = { 5, 30, 120 }

type Signature = Completion.Signature

export type Gate = {
	--- Raises if no role has the name that the command gives.
	add: (command: Command.Command) -> (),
	--- Tells the player their commands, in a thread of its own. Call the result when they leave.
	admit: (player: Player) -> () -> (),
	--- Yields, and never raises.
	submit: (player: Player, line: string) -> Invocation.Reply,
}

type Visit = {
	isAllowedNow: () -> boolean,
	--- As last seen. It decides nothing, and is only for the audit log and for noticing a change.
	role: string?,
	--- Their last line was dropped unread, and that is in the audit log.
	isIgnored: boolean,
}

local Gate = {}

local function failure(text: string): Invocation.Reply
	return { succeeded = false, text = text }
end

function Gate.new(roles: Roles.Roles, audit: Audit.Audit, tell: (Player, { Signature }) -> ()): Gate
	local commands: { [string]: { command: Command.Command, rank: number } } = {}
	local visits: { [Player]: Visit } = {}

	local function add(command: Command.Command)
		local rank = roles.rankOf(command.role)
		if not rank then
			local known = table.concat(roles.names, ", ")
			error(`{command.origin}: there is no role called {command.role}; the roles are {known}`, 0)
		end
		commands[command.signature.name] = { command = command, rank = rank }
	end

	local function signaturesFor(rank: number): { Signature }
		local signatures = {}
		for _, entry in commands do
			if rank >= entry.rank then
				table.insert(signatures, entry.command.signature)
			end
		end
		table.sort(signatures, function(a, b)
			return a.name < b.name
		end)
		return signatures
	end

	local function lookUp(player: Player, visit: Visit): Roles.Standing
		local standing = roles.standingOf(player.UserId)
		-- A failed lookup denies the call, but must not take the console away for good.
		local isNews = standing.role ~= visit.role and (standing.rank == standing.ceiling or visit.role == nil)
		if isNews and visits[player] == visit then
			visit.role = standing.role
			tell(player, signaturesFor(standing.rank))
		end
		return standing
	end

	local function greet(player: Player, visit: Visit, attempt: number)
		if visits[player] ~= visit then
			return
		end
		local standing = lookUp(player, visit)
		if standing.rank < standing.ceiling and RETRIES[attempt] then
			task.delay(RETRIES[attempt], greet, player, visit, attempt + 1)
		end
	end

	local function admit(player: Player): () -> ()
		local visit: Visit = { isAllowedNow = RateLimit.new(), role = nil, isIgnored = false }
		visits[player] = visit
		task.spawn(greet, player, visit, 1)
		return function()
			visits[player] = nil
		end
	end

	--- Records the first of a run, so that a flood cannot push real entries out of the log.
	local function ignore(player: Player, visit: Visit, line: string, outcome: Audit.Outcome)
		if not visit.isIgnored then
			visit.isIgnored = true
			audit.record(player, visit.role, line, outcome)
		end
	end

	local function submit(player: Player, line: string): Invocation.Reply
		local visit = visits[player]
		if not visit then
			return failure("The console is not ready yet.")
		elseif not visit.isAllowedNow() then
			ignore(player, visit, line, "throttled")
			return failure("That is too many commands. Wait a moment.")
		end

		local standing = lookUp(player, visit)
		local role = standing.role
		local doubt = if standing.ceiling > standing.rank then " Roblox could not confirm your role." else ""
		if not role then
			ignore(player, visit, line, "denied")
			return failure(`You have no commands.{doubt}`)
		end
		visit.isIgnored = false
		local function record(outcome: Audit.Outcome)
			audit.record(player, role, line, outcome)
		end

		if not utf8.len(line) or string.find(line, "%c") then
			record("refused")
			return failure("A command is one line of plain text.")
		end
		local name = Words.split(line)[1]
		local entry = name and commands[string.lower(name.text)]
		-- One answer for both, so that nobody learns of the commands above them.
		if not entry or standing.rank < entry.rank then
			record("denied")
			return failure(`You have no such command.{doubt}`)
		end
		return Invocation.run(entry.command, {
			player = player,
			role = role,
			commands = signaturesFor(standing.rank),
			mayTarget = function(userId)
				return userId == player.UserId or roles.standingOf(userId).ceiling < standing.rank
			end,
			refuse = Invocation.refuse,
		}, line, record)
	end

	return { add = add, admit = admit, submit = submit }
end

return Gate
