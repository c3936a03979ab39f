--!strict
--!native
--!optimize 2
--- Tells what a DataStore would refuse, or would give back changed.

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Shape = require(ReplicatedStorage.Conductor.Shape)

-- Roblox keeps 4,194,304 bytes of JSON. The rest is for ProfileStore's lock and for purchase ids.
local MOST_BYTES = 4_000_000
local DEEPEST = 32
local LONGEST_KEY = 1000

local Saveable = {}

Saveable.MOST_BYTES = MOST_BYTES
Saveable.TOO_MUCH = ` would take the profile past {MOST_BYTES} bytes, which is all that can be saved`

-- No more than the JSON would take. It ends the walk over a table that holds another a billion times.
local bytesSeen = 0

function Saveable.faultOfKey(key: unknown): string?
	if type(key) ~= "string" then
		return ` has the key {key}, but is not a list from 1 without gaps; use strings for its keys`
	end
	return if #key > LONGEST_KEY or not utf8.len(key)
		then ` has a key that is not UTF-8, or is over {LONGEST_KEY} bytes`
		else nil
end

local function faultOf(value: any, depth: number, isSaved: boolean): string?
	local kind = type(value)
	bytesSeen += if kind == "string" then #value else 2
	if bytesSeen > MOST_BYTES then
		return Saveable.TOO_MUCH
	elseif kind == "number" then
		return if value - value == 0 or isSaved then nil else ` is {value}, and only a finite number can be saved`
	elseif kind == "string" then
		return if utf8.len(value) then nil else " is not valid UTF-8; was it cut in the middle of a character?"
	elseif kind == "boolean" or kind == "nil" or (kind == "buffer" and isSaved) then
		return nil
	elseif kind ~= "table" then
		return ` is of type {typeof(value)}; save numbers, strings, booleans and tables of those`
	elseif getmetatable(value) ~= nil then
		return " has a metatable, which would not be saved; copy its fields into a plain table"
	elseif depth > DEEPEST then
		return ` holds itself, or is more than {DEEPEST} tables deep`
	end
	local length, listed, named = #value, 0, 0
	for key, child in value do
		if type(key) == "number" and key >= 1 and key <= length and key % 1 == 0 then
			listed += 1
		else
			local fault = Saveable.faultOfKey(key)
			if fault then
				return fault
			end
			named += 1
		end
		local fault = faultOf(child, depth + 1, isSaved)
		if fault then
			return Shape.step(key) .. fault
		end
	end
	if listed < length then
		return " is a list with a gap in it, which would lose what comes after"
	end
	return if named > 0 and listed > 0 then " mixes a list with named keys, which would lose those" else nil
end

--[=[
	Why `value` cannot be written, worded to follow its name. With `isSaved` it passes NaN, infinities
	and buffers: a store keeps those, and another game's code may have put them there.
]=]
function Saveable.fault(value: unknown, isSaved: boolean?): string?
	bytesSeen = 0
	return faultOf(value, 1, isSaved == true)
end

return Saveable
