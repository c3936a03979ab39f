--!strict
--- The lines that were run, to step through as in a terminal.

local MOST_LINES = 50

export type History = {
	add: (line: string) -> (),
	--- The line that is `steps` later than the one being shown: -1 is the one before. Past the newest
	--- comes what was being typed.
	move: (steps: number, shown: string) -> string,
}

local History = {}

function History.new(): History
	local lines: { string } = {}
	local position = 1
	local draft = ""

	local function add(line: string)
		if lines[#lines] ~= line then
			table.insert(lines, line)
		end
		if #lines > MOST_LINES then
			table.remove(lines, 1)
		end
		position = #lines + 1
	end

	local function move(steps: number, shown: string): string
		if position > #lines then
			draft = shown
		end
		position = math.clamp(position + steps, 1, #lines + 1)
		return lines[position] or draft
	end

	return { add = add, move = move }
end

return History
