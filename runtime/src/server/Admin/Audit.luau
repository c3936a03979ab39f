--!strict
--- The record of who sent what.

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Signal = require(ReplicatedStorage.Conductor.Signal)

local MOST_ENTRIES = 500

--[=[
	- `ran`: it was allowed. This is recorded first, so a command that never returns is there too.
	- `denied`: the sender has no such command.
	- `refused`: its text, an argument or the command itself said no.
	- `failed`: the command raised an error.
	- `throttled`: it came too soon after others.
]=]
export type Outcome = "ran" | "denied" | "refused" | "failed" | "throttled"

export type Entry = {
	--- As `os.time` gives it.
	time: number,
	userId: number,
	name: string,
	role: string?,
	--- On one line, and valid UTF-8, whatever was sent.
	line: string,
	outcome: Outcome,
}

export type Audit = {
	recorded: Signal.Signal<Entry>,
	record: (player: Player, role: string?, line: string, outcome: Outcome) -> (),
	--- The latest, oldest first.
	read: () -> { Entry },
}

local Audit = {}

function Audit.new(): Audit
	local entries: { Entry } = {}
	local recorded: Signal.Signal<Entry> = Signal.new()

	local function record(player: Player, role: string?, line: string, outcome: Outcome)
		local entry: Entry = table.freeze({
			time = os.time(),
			userId = player.UserId,
			name = player.Name,
			role = role,
			-- A line break would let a sender forge the next line of a log.
			line = (string.gsub(line, if utf8.len(line) then "%c" else "[^ -~]", "?")),
			outcome = outcome :: Outcome,
		})
		table.insert(entries, entry)
		if #entries > MOST_ENTRIES then
			table.remove(entries, 1)
		end
		recorded:Fire(entry)
	end

	local function read(): { Entry }
		return table.clone(entries)
	end

	return { recorded = recorded, record = record, read = read }
end

return Audit
