--!strict
--- Writes saved data for a person to read, one value to a line.

--- More would not fit in a reply.
local MOST_LINES = 400

local Outline = {}

local function comesBefore(a: any, b: any): boolean
	return if type(a) == type(b) then a < b else type(a) < type(b)
end

local function write(lines: { string }, path: string, value: unknown)
	if #lines >= MOST_LINES then
		return
	elseif type(value) == "string" then
		table.insert(lines, `{path} = {string.format("%q", value)}`)
		return
	elseif type(value) ~= "table" or next(value :: any) == nil then
		table.insert(lines, `{path} = {if type(value) == "table" then "{}" else tostring(value)}`)
		return
	end
	local keys = {}
	for key in value :: any do
		table.insert(keys, key)
	end
	table.sort(keys, comesBefore)
	for _, key in keys do
		write(lines, if path == "" then tostring(key) else `{path}.{key}`, (value :: any)[key])
	end
end

--- Lines such as `Currency.Coins = 5`, for all that is under `path`. Nil if nothing is there.
function Outline.of(data: unknown, path: string?): string?
	local value: any = data
	for key in string.gmatch(path or "", "[^.]+") do
		if type(value) ~= "table" then
			return nil
		end
		value = if value[key] ~= nil then value[key] else value[tonumber(key) or key]
	end
	if value == nil then
		return nil
	end
	local lines = {}
	write(lines, path or "", value)
	if #lines >= MOST_LINES then
		table.insert(lines, "(and perhaps more)")
	end
	return table.concat(lines, "\n")
end

return table.freeze(Outline)
