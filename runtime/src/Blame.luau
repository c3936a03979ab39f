--!strict
--- Raises an error at the line that called into a module, however deep in that module it is found.

local isGoBetween: { [string]: boolean } = {}

local Blame = {}

--- A fixed level would not do: the optimiser inlines local functions, which takes their frames away.
function Blame.raise(message: string): never
	local module, level = debug.info(2, "s"), 3
	while debug.info(level, "s") == module or isGoBetween[debug.info(level, "s")] do
		level += 1
	end
	error(message, level)
end

--- The module that calls this only passes on what it is given, so the blame goes to its callers.
function Blame.passOn()
	isGoBetween[debug.info(2, "s")] = true
end

return Blame
