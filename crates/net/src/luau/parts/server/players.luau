--# selene: allow(undefined_variable, unscoped_variables, unused_variable)

local ROSTER_PERIOD = 1e-4

local reliable: any, unreliable: any = nil, nil

local boxes: { [any]: Net__Box } = {}

local sources: { [any]: Net__Source } = {}

--- Those whose Parent may not show it yet.
local leavers: { [any]: boolean } = setmetatable({}, { __mode = "k" }) :: any

--- The frame's broadcasts, written once. A player's box takes them in only to keep its own messages in order.
local everyone = newBox()

local function append(box: Net__Box, from: Net__Box, skipped: number, skippedSlots: number)
	local at, length = box.used, from.used - skipped
	if at + length > box.room then
		grow(box, at + length)
	end
	buffer.copy(box.bytes, at, from.bytes, skipped, length)
	box.used = at + length
	if from.slots > skippedSlots then
		table.move(from.side, skippedSlots + 1, from.slots, box.slots + 1, box.side)
		box.slots += from.slots - skippedSlots
	end
end

local function catchUp(box: Net__Box)
	if box.seen < everyone.used then
		append(box, everyone, box.seen, box.seenSlots)
		box.seen, box.seenSlots = everyone.used, everyone.slots
	end
end

--- Nothing, for a player who has left.
local function admit(player: Player): Net__Box?
	if not boxes[player] and player.Parent and not leavers[player] then
		local box = newBox()
		box.seen, box.seenSlots = everyone.used, everyone.slots
		boxes[player], sources[player] = box, newSource(player)
	end
	return boxes[player]
end

local function dismiss(player: Player)
	local from = sources[player]
	boxes[player], sources[player], leavers[player] = nil, nil, true
	if not from then
		return
	end
	from.hasLeft = true
	if source == from and not isReading then
		source = nobody
	end
	for _, routes in { reliableRoutes, unreliableRoutes } do
		for _, route in routes do
			if route.last > 0 then
				compact(route)
			end
		end
	end
end

local rosterThread: thread?, rosterTime = nil, 0

--- A game's own PlayerAdded listener may run before ours, and broadcast. Nobody joins while one thread
--- runs without a pause, so a burst of broadcasts looks only once.
local function admitNewcomers()
	local thread, now = coroutine.running(), os.clock()
	if thread ~= rosterThread or now - rosterTime > ROSTER_PERIOD then
		rosterThread, rosterTime = thread, now
		for _, player in Players:GetPlayers() do
			if not boxes[player] then
				admit(player)
			end
		end
	end
end

local function isPresent(player: any, name: string): boolean
	if boxes[player] then
		return true
	elseif typeof(player) ~= "Instance" or not player:IsA("Player") then
		invalid(player, "a Player", "%*: the recipient", name)
	end
	return admit(player :: any) ~= nil
end

local function checkRecipients(players: any, name: string)
	if type(players) ~= "table" then
		invalid(players, "a list of Players", "%*: the recipients", name)
	end
	for _, player in players :: { any } do
		isPresent(player, name)
	end
end

--- Takes the messages of those who have left. They are checked like any other, and then dropped.
local sink = newBox()

--- The box that a writer appends to.
local function open(target: any, name: string): Net__Box
	if target == everyone or target == scratch then
		return target
	elseif isPresent(target, name) then
		catchUp(boxes[target])
		return boxes[target]
	end
	sink.used, sink.slots, sink.side = 0, 0, {}
	task.defer(table.clear, sink.side)
	return sink
end
