local CALLS_IN_FLIGHT = 256

local ROSTER_PERIOD = 1e-4

local NEARLY_FULL = 0.98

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

local function send(target: any, packet: buffer, list: { any })
	if target == everyone then
		reliable:FireAllClients(packet, list)
	else
		reliable:FireClient(target, packet, list)
	end
end

local function transmit(target: any, packet: buffer, list: { any }?)
	if list then
		sendGuarded(send, target, packet, list)
	elseif target == everyone then
		reliable:FireAllClients(packet)
	else
		reliable:FireClient(target, packet)
	end
end

--- Those who get the frame's broadcasts and nothing else.
local others: { Player } = {}

local function stepReplication()
	local hasBroadcasts, isUniform = everyone.used > 0, true
	for player, box in boxes do
		if box.used > 0 or box.seen > 0 then
			isUniform = false
			if hasBroadcasts then
				catchUp(box)
				box.seen, box.seenSlots = 0, 0
			end
			if box.used > 0 then
				transmit(player, take(box))
			end
		elseif hasBroadcasts then
			table.insert(others, player)
		end
	end
	if hasBroadcasts then
		local packet, list = take(everyone)
		if isUniform then
			transmit(everyone, packet, list)
		else
			for _, player in others do
				transmit(player, packet, list)
			end
		end
		table.clear(others)
		rosterThread = nil
	end
end

local SILENT = table.freeze({ Fire = ignore, FireAll = ignore, FireList = ignore, FireExcept = ignore })

local function reliableSender(name: string, write: (...any) -> ...any): any
	if not IS_RUNNING then
		return SILENT
	end
	return table.freeze({
		Fire = write,
		FireAll = function(...: any)
			admitNewcomers()
			write(everyone, ...)
		end,
		FireList = function(players: { Player }, ...: any)
			checkRecipients(players, name)
			scratch.used, scratch.slots = 0, 0
			write(scratch, ...)
			for _, player in players do
				local box = boxes[player]
				if box then
					catchUp(box)
					append(box, scratch, 0, 0)
				end
			end
			table.clear(scratch.side)
		end,
		FireExcept = function(except: Player?, ...: any)
			admitNewcomers()
			local box = if except ~= nil and isPresent(except, name) then open(except, name) else nil
			write(everyone, ...)
			if box then
				box.seen, box.seenSlots = everyone.used, everyone.slots
			end
		end,
	})
end

local function fireEach(players: { Player }, except: Player?, ...: any)
	for _, player in players do
		if player ~= except and admit(player) then
			unreliable:FireClient(player, ...)
		end
	end
end

local function unreliableSender(name: string, write: (...any) -> ...any): any
	if not IS_RUNNING then
		return SILENT
	end
	return table.freeze({
		Fire = function(player: Player, ...: any)
			if boxes[player] or isPresent(player, name) then
				unreliable:FireClient(player, write(...))
			else
				write(...)
			end
		end,
		FireAll = function(...: any)
			unreliable:FireAllClients(write(...))
		end,
		FireList = function(players: { Player }, ...: any)
			checkRecipients(players, name)
			fireEach(players, nil, write(...))
		end,
		FireExcept = function(except: Player?, ...: any)
			if except ~= nil then
				isPresent(except, name)
			end
			fireEach(Players:GetPlayers(), except, write(...))
		end,
	})
end

local function replyFailure(player: Player?, name: string, call: number)
	local box = open(player, name)
	-- The message of a failed call has the id 0, and no data.
	putCall(box, 0)
	putCall(box, call)
end

local function answered(spec: Net__Spec, read: any, write: (...any) -> ...any): any
	local route, name = newRoute(spec, read), spec.name
	local unheard = enqueuer(route)
	local function reply(player: Player, call: number, succeeded: boolean, ...: any)
		local problem, from = (...), sources[player]
		if from then
			from.calls[route] -= 1
			if succeeded then
				succeeded, problem = pcall(write, player, ...)
			end
			if succeeded then
				putCall(boxes[player], call)
			else
				replyFailure(player, name, call)
			end
		end
		if not succeeded then
			warn(`The handler of {name} failed: {problem}`)
		end
	end
	route.deliver = unheard
	route.fail = function(call: number)
		replyFailure(source.player, name, call)
	end
	return table.freeze({
		On = function(handler: (...any) -> ...any)
			checkCallback(handler, name)
			route.deliver = function(player: Player, call: number, ...: any)
				local from = sources[player]
				if not from then
					return
				end
				local running = from.calls[route] or 0
				if running == CALLS_IN_FLIGHT then
					replyFailure(player, name, call)
					refuse(from, name, `{CALLS_IN_FLIGHT} of the player's calls are still running`)
				else
					from.calls[route] = running + 1
					reply(player, call, pcall(handler, player, ...))
				end
			end
			replay(route, unheard)
		end,
	})
end

--- Takes a value of no declared type from the side list, and charges the player for its size.
local function takeUnknown(field: string): any
	slot += 1
	local value = side[slot]
	local size, problem = weigh(value, true, 0)
	carried += size
	source.bytes = math.max(source.bytes - size, -BYTES_PER_SECOND)
	if problem or source.bytes < 0 then
		fault = `{field} {problem or "takes the player over the budget for bytes"}`
	end
	return value
end

--- Charges the message that was just read to its event's own budget.
local function charge(eventsPerSecond: number, bytesPerSecond: number)
	local now, size = os.clock(), cursor - start + carried
	local budget = source.budgets[current] or { events = eventsPerSecond, bytes = bytesPerSecond, refilledAt = now }
	local elapsed = now - budget.refilledAt
	source.budgets[current], budget.refilledAt = budget, now
	budget.events = math.min(budget.events + elapsed * eventsPerSecond, eventsPerSecond)
	budget.bytes = math.min(budget.bytes + elapsed * bytesPerSecond, bytesPerSecond)
	if budget.events < 1 or budget.bytes < size then
		fault = `the player is over this event's budget for {if budget.events < 1 then "events" else "bytes"}`
	else
		budget.events -= 1
		budget.bytes -= size
	end
end

local function refill(from: Net__Source)
	local now = os.clock()
	local elapsed = now - from.refilledAt
	from.bytes = math.min(from.bytes + elapsed * BYTES_PER_SECOND, BYTES_PER_SECOND)
	from.events = math.min(from.events + elapsed * EVENTS_PER_SECOND, EVENTS_PER_SECOND)
	from.refilledAt = now
end

local function serveRemote(class: string, suffix: string, routes: { Net__Route }): Instance
	local function receive(player: Player, input: any, list: any)
		local from = sources[player] or (admit(player) and sources[player])
		if not from then
			return
		elseif isReading then
			task.defer(receive, player, input, list)
			return
		elseif type(input) ~= "buffer" or (list ~= nil and type(list) ~= "table") then
			refuse(from, nil, "the arguments are not a buffer and a table")
			return
		end
		local size, count = buffer.len(input), if not list then 0 elseif COUNTS_SLOTS then table.maxn(list) else #list
		local bytes = from.bytes - size - count
		-- The clock is slow to read, and has little to add to budgets that are nearly full.
		if bytes < BYTES_PER_SECOND * NEARLY_FULL or from.events - size < EVENTS_PER_SECOND * NEARLY_FULL then
			refill(from)
			bytes = from.bytes - size - count
			if bytes < 0 then
				refuse(from, nil, `a packet of {size + count} bytes takes the player over the budget for bytes`)
				return
			end
		end
		from.bytes, slots = bytes, count
		readPacket(routes, input, size, list, from)
	end
	local remote: any = ReplicatedStorage:FindFirstChild(REMOTE_PREFIX .. suffix) or Instance.new(class :: any)
	remote.Name = REMOTE_PREFIX .. suffix
	remote:SetAttribute("Schema", SCHEMA_HASH)
	remote.Parent = ReplicatedStorage
	remote.OnServerEvent:Connect(receive)
	return remote
end

local function connect()
	if not RunService:IsServer() then
		error("The server's network module can only be required on the server.", 0)
	end
	claimScope()
	Players.PlayerAdded:Connect(admit :: any)
	Players.PlayerRemoving:Connect(dismiss)
	unreliable = serveRemote("UnreliableRemoteEvent", "_UNRELIABLE_REMOTE", unreliableRoutes)
	reliable = serveRemote("RemoteEvent", "_RELIABLE_REMOTE", reliableRoutes)
	if not IS_MANUAL then
		RunService.Heartbeat:Connect(stepReplication)
	end
end
