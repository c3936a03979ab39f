--# selene: allow(undefined_variable, unscoped_variables, unused_variable)

local FIRST_ROOM = 256

local SPARE_ROOM = 65536

--- Messages on their way out. A writer moves `used` and `slots` last, so one that raises leaves no trace.
type Net__Box = {
	bytes: buffer,
	room: number,
	used: number,
	--- Instances and values of no declared type, which travel beside the bytes.
	side: { any },
	slots: number,
	--- How much of the frame's broadcasts a player's box has taken in.
	seen: number,
	seenSlots: number,
}

local function newBox(): Net__Box
	return {
		bytes = buffer.create(FIRST_ROOM),
		room = FIRST_ROOM,
		used = 0,
		side = {},
		slots = 0,
		seen = 0,
		seenSlots = 0,
	}
end

local function grow(box: Net__Box, needed: number): (buffer, number)
	local room = math.max(needed, math.min(box.room * 2, 2 ^ 30))
	local bytes = buffer.create(room)
	buffer.copy(bytes, 0, box.bytes)
	box.bytes, box.room = bytes, room
	return bytes, room
end

--- For a message that joins no batch.
local scratch = newBox()

--- Stands for nil in a side list, where a hole would change how Roblox sends the table. It arrives as nil.
local function NOTHING() end

--- Empties a box into the arguments of a remote.
local function take(box: Net__Box): (buffer, ...any)
	local used, slots = box.used, box.slots
	local packet = buffer.create(used)
	buffer.copy(packet, 0, box.bytes, 0, used)
	box.used = 0
	if box.room > SPARE_ROOM and used < box.room / 4 then
		box.bytes, box.room = buffer.create(SPARE_ROOM), SPARE_ROOM
	end
	if slots == 0 then
		return packet
	end
	local list = box.side
	box.side, box.slots = table.create(slots + 1) :: any, 0
	if list[slots + 1] ~= nil then
		-- A writer that raised left these.
		list = table.move(list, 1, slots, 1, {} :: { any })
	end
	if MARKS_SIDE_END then
		list[slots + 1] = true
	end
	return packet, list
end

local function checkUnreliable(name: string, packet: buffer, ...: any): (buffer, ...any)
	local list = ...
	local size = buffer.len(packet) + (if list then (weigh(list, false, 0)) else 0)
	if size > UNRELIABLE_BYTES then
		raise("%* takes %* bytes, and Roblox drops an unreliable event of more than %*", name, size, UNRELIABLE_BYTES)
	end
	return packet, ...
end

--- Ends a request or a reply with the number of its call.
local function putCall(box: Net__Box, number: number)
	local at = box.used
	if at + 3 > box.room then
		grow(box, at + 3)
	end
	buffer.writeu8(box.bytes, at, math.min(number, 255))
	buffer.writeu16(box.bytes, at + 1, number)
	box.used = at + (if number < 255 then 1 else 3)
end

--- A table may change after it is fired into one that Roblox refuses, which must not cost the batch.
local function sendGuarded(send: (...any) -> ...any, target: any, packet: buffer, list: { any })
	if not SENDS_UNKNOWN then
		send(target, packet, list)
		return
	end
	local isSent, problem = pcall(send, target, packet, list)
	if not isSent then
		for index, value in list do
			if select(2, weigh(value, false, 0)) then
				list[index] = NOTHING
			end
		end
		report(`Roblox cannot send a value of type unknown, so nil went in its place: {problem}`)
		task.spawn(send, target, packet, list)
	end
end
