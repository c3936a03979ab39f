--# selene: allow(undefined_variable, unscoped_variables, unused_variable)

--- The readers and writers of types that are too large to repeat at each use.
local codecs: { [string]: any } = {}

local enums: { any } = {}

--- `fields` has a line for each field: where it ends, and its name.
local function endsInside(offset: number, fields: string): string
	for ending, field in string.gmatch(fields, "(%d+) ([^\n]*)") do
		if (tonumber(ending) :: number) > offset then
			return `the data ends inside {field}`
		end
	end
	return "the data ends early"
end
