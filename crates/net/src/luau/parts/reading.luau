--- The readers and writers of types that are too large to repeat at each use.
local codecs: { [string]: any } = {}

local enums: { any } = {}

--- Why the message that is being read will not be delivered.
local fault: string? = nil

--- Gives up on a packet whose next message can no longer be found.
local function stop(cause: string): ...any
	fault = cause
	error(cause, 0)
end

--- `fields` has a line for each field: where it ends, and its name.
local function endsInside(offset: number, fields: string): string
	for ending, field in string.gmatch(fields, "(%d+) ([^\n]*)") do
		if (tonumber(ending) :: number) > offset then
			return `the data ends inside {field}`
		end
	end
	return "the data ends early"
end
