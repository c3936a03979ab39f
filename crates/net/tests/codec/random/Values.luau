--!nocheck
--- Makes, compares and judges values by a description of their type, with nothing from the emitter.
--- `world` has `random`, `instance(class)`, and `items`, the most that a collection gets. With
--- `isFull` it gets that many, and with `isStored` values suit an export.

local Values = {}

--- The error that storing a number may bring: relative, and absolute.
local PRECISION = { F16 = { 2 ^ -10, 2 ^ -23 }, F32 = { 2 ^ -23, 0 }, F64 = { 0, 0 } }
local LETTERS = { "a", "b", "Z", "0", " ", "e", "t", "_" }

local function count(type, world, most)
	most = math.clamp(most, type.min, type.max)
	return if world.isFull then most else world.random:NextInteger(type.min, most)
end

local function position(type, random)
	local least = if string.sub(type.format, 1, 1) == "U" then 0 else -120
	return Vector3.new(random:NextNumber(least, 120), random:NextNumber(least, 120), random:NextNumber(least, 120))
end

local make = {}

function Values.make(type, world)
	return make[type.kind](type, world, world.random)
end

function make.boolean(_, _, random)
	return random:NextNumber() < 0.5
end

function make.whole(type, _, random)
	local edge = random:NextInteger(1, 16)
	return if edge == 1 then type.min elseif edge == 2 then type.max else random:NextInteger(type.min, type.max)
end

function make.float(type, _, random)
	if not type.min then
		return random:NextNumber(-1, 1) * 2 ^ (15 - random:NextNumber() ^ 3 * 40)
	end
	local edge = random:NextInteger(1, 8)
	return if edge == 1 then type.min elseif edge == 2 then type.max else random:NextNumber(type.min, type.max)
end

function make.string(type, world, random)
	local text, length = "", count(type, world, 40)
	while #text < length do
		text ..= if length - #text > 1 and random:NextInteger(1, 40) == 1
			then "é"
			else LETTERS[random:NextInteger(1, 8)]
	end
	return text
end

function make.buffer(type, world, random)
	local bytes = buffer.create(count(type, world, 24))
	for at = 0, buffer.len(bytes) - 1 do
		buffer.writeu8(bytes, at, random:NextInteger(0, 255))
	end
	return bytes
end

function make.Vector3(type, world, random)
	local value = position(type, random)
	return if type.min then value.Unit * make.float(type, world, random) else value
end

function make.CFrame(type, world, random)
	local function angle()
		return if random:NextInteger(1, 4) == 1
			then random:NextInteger(-2, 2) * math.pi / 2
			else random:NextNumber(-4, 4)
	end
	local format = if world.isStored then "U" else type.format
	return CFrame.Angles(angle(), angle(), angle()) + position({ format = format }, random)
end

function make.Color3(_, _, random)
	return Color3.fromRGB(random:NextInteger(0, 255), random:NextInteger(0, 255), random:NextInteger(0, 255))
end

function make.BrickColor(_, _, random)
	return BrickColor.new(random:NextInteger(1001, 1032))
end

function make.DateTime(type, _, random)
	return DateTime.fromUnixTimestampMillis(
		random:NextInteger(0, 2e9) * 1000 + random:NextInteger(0, 999) // type.step * type.step
	)
end

function make.Instance(type, world)
	return world.instance(type.class)
end

function make.unknown(_, _, random)
	return ({ false, 1.5, "text", { 1, 2 }, { key = true } })[random:NextInteger(1, 5)]
end

function make.optional(type, world, random)
	return if random:NextNumber() < 0.7 then Values.make(type.item, world) else nil
end

function make.array(type, world)
	local list = {}
	for index = 1, count(type, world, if type.item.kind == "boolean" then world.items * 8 else world.items) do
		list[index] = Values.make(type.item, world)
	end
	return list
end

function make.map(type, world)
	local map = {}
	for _ = 1, count(type, world, world.items) do
		map[Values.make(type.key, world)] = Values.make(type.item, world)
	end
	return map
end

function make.enum(type, _, random)
	return type.members[random:NextInteger(1, #type.members)]
end

function make.struct(type, world)
	local value = {}
	for _, field in type.fields do
		value[field[1]] = Values.make(field[2], world)
	end
	return value
end

function make.tagged(type, world, random)
	local variant = type.variants[random:NextInteger(1, #type.variants)]
	local value = make.struct(variant, world)
	value[type.tag] = variant.name
	return value
end

local function isNear(format, sent, got, scale)
	local precision = PRECISION[format] or { 0, 1 }
	return math.abs(sent - got) <= math.abs(scale or sent) * precision[1] + precision[2]
end

local function isNearVector(format, sent, got, slack)
	local function is(axis)
		return isNear(format, sent[axis], got[axis]) or math.abs(sent[axis] - got[axis]) <= slack
	end
	return is("X") and is("Y") and is("Z")
end

function Values.isEqual(a, b)
	if type(a) == "buffer" and type(b) == "buffer" then
		return buffer.tostring(a) == buffer.tostring(b)
	elseif typeof(a) == "DateTime" and typeof(b) == "DateTime" then
		return a.UnixTimestampMillis == b.UnixTimestampMillis
	elseif type(a) ~= "table" or type(b) ~= "table" then
		return a == b
	end
	for _, keys in { a, b } do
		for key in keys do
			if not Values.isEqual(a[key], b[key]) then
				return false
			end
		end
	end
	return true
end

local function variantOf(type, value)
	for _, variant in type.variants do
		if variant.name == value[type.tag] then
			return variant
		end
	end
	return nil
end

--- Whether `got` is `sent`, but for what its format cannot hold.
function Values.isSame(type, sent, got)
	local kind = type.kind
	if sent == nil or got == nil then
		return sent == got
	elseif kind == "optional" then
		return Values.isSame(type.item, sent, got)
	elseif kind == "float" then
		return isNear(type.format, sent, got)
	elseif kind == "Vector3" then
		return isNearVector(type.format, sent, got, if type.min then sent.Magnitude * 2e-3 else 0)
	elseif kind == "CFrame" then
		local most = ({ F16 = 5e-3, I16 = 5e-4, U8 = 0.04 })[type.rotation] or 1e-5
		return isNearVector(type.format, sent.Position, got.Position, 0)
			and (sent.LookVector - got.LookVector).Magnitude < most
			and (sent.UpVector - got.UpVector).Magnitude < most
	elseif kind == "tagged" then
		return sent[type.tag] == got[type.tag] and Values.isSame(variantOf(type, sent), sent, got)
	elseif kind == "struct" then
		for _, field in type.fields do
			if not Values.isSame(field[2], sent[field[1]], got[field[1]]) then
				return false
			end
		end
		return true
	elseif kind == "array" or kind == "map" then
		for _, keys in { sent, got } do
			for key in keys do
				if not Values.isSame(type.item, sent[key], got[key]) then
					return false
				end
			end
		end
		return true
	end
	return Values.isEqual(sent, got)
end

--- Whether a value is one of its type. One from a client must also be finite, and UTF-8.
function Values.conforms(type, value, isFromClient)
	local kind = type.kind
	local function holds(number)
		return not type.min or (number >= type.min and number <= type.max)
	end
	local function areFinite(...)
		for _, number in { ... } do
			if isFromClient and not (math.abs(number) < math.huge) then
				return false
			end
		end
		return true
	end
	if kind == "unknown" then
		return typeof(value) ~= "number" or areFinite(value)
	elseif kind == "optional" then
		return value == nil or Values.conforms(type.item, value, isFromClient)
	elseif kind == "whole" or kind == "float" then
		return typeof(value) == "number" and holds(value) and areFinite(value)
	elseif kind == "enum" then
		return table.find(type.members, value) ~= nil
	elseif typeof(value) ~= kind and (make[typeof(value)] or typeof(value) ~= "table") then
		return false
	elseif kind == "string" then
		return holds(#value) and (not isFromClient or utf8.len(value) ~= nil)
	elseif kind == "buffer" then
		return holds(buffer.len(value))
	elseif kind == "Vector3" then
		return holds(value.Magnitude) and areFinite(value.X, value.Y, value.Z)
	elseif kind == "CFrame" then
		return areFinite(value:GetComponents())
	elseif kind == "Instance" then
		return value:IsA(type.class)
	elseif kind == "tagged" then
		local variant = variantOf(type, value)
		return variant ~= nil and Values.conforms(variant, value, isFromClient)
	elseif kind == "struct" then
		for _, field in type.fields do
			if not Values.conforms(field[2], value[field[1]], isFromClient) then
				return false
			end
		end
	elseif kind == "array" or kind == "map" then
		local mayLack = type.item.kind == "optional" or type.item.kind == "unknown"
		for key, item in value do
			if
				not Values.conforms(type.item, item, isFromClient)
				or (type.key and not Values.conforms(type.key, key, isFromClient))
			then
				return false
			end
		end
		return kind == "map" or (mayLack and table.maxn(value) <= type.max) or holds(#value)
	else
		return typeof(value) == kind
	end
	return true
end

function Values.find(module, path)
	for _, name in path do
		module = module[name]
	end
	return module
end

return Values
