--# selene: allow(undefined_variable, unscoped_variables, unused_variable)

local function warnOfYield(route: Net__Route)
	if route.warnsOfYield then
		route.warnsOfYield = false
		warn(`A listener of {route.name} yielded, and later events did not wait for it. Declare an Async call.`)
	end
end

local function interrupted(route: Net__Route, runner: Net__Runner)
	if runner.trace then
		report(runner.trace)
	else
		warnOfYield(route)
	end
end

local function readMessages()
	local input, routes, from, mine = packet, channel, source, turn
	local size = buffer.len(input)
	while turn == mine and cursor < size and not from.hasLeft do
		local at = cursor
		local id = buffer.readu8(input, at)
		if id == 255 and at + 3 <= size then
			id = buffer.readu16(input, at + 1)
			at += 2
		end
		local route, events = routes[id + 1], from.events - 1
		if not route then
			stop(`no event has the id {id}`, true)
			return
		end
		current, carried = route, 0
		if events < 0 then
			stop("the player is over the budget for events")
			return
		end
		from.events = events
		route.read(route, input, at + 1, size, from.player)
	end
end

--- Listeners run on the thread that reads. When one yields or throws, another thread reads on.
local function readGuarded(work: (...any) -> (), ...: any)
	isReading = true
	turn += 1
	local runner = attempt(work, ...)
	while runner do
		turn += 1
		if cursor < start then
			stop("the data is malformed")
			break
		end
		interrupted(current, runner)
		runner = if cursor < buffer.len(packet) then attempt(readMessages) else nil
	end
	isReading, source, side = false, nobody, NO_SIDE
end

local function deliverAndReadOn(...: any)
	local mine = turn
	current.deliver(...)
	if turn == mine then
		readMessages()
	end
end

--- Stands in for the route of a packet's first message, until it is known whether another follows.
local FIRST = {
	deliver = function(...: any)
		if cursor < buffer.len(packet) then
			readGuarded(deliverAndReadOn, ...)
		else
			current.deliver(...)
		end
	end,
}

local function onThrow(raised: any)
	if cursor < start then
		stop("the data is malformed")
	else
		report(debug.traceback(tostring(raised), 2))
	end
end

--- A synchronous listener that was called on a remote's own thread, and has not returned.
local pendingThread: thread?, pendingRoute: Net__Route = nil, nil :: any

--- A packet's only message needs no thread of its own, as a listener that yields or throws can cost
--- no other.
local function readPacket(routes: { Net__Route }, input: buffer, size: number, list: { any }?, from: Net__Source)
	if pendingThread then
		if coroutine.status(pendingThread) == "suspended" then
			warnOfYield(pendingRoute)
		end
		pendingThread = nil
	end
	source, packet, channel, side, slot, carried, fault = from, input, routes, list or NO_SIDE, 0, 0, nil
	local id, events = if size > 0 then buffer.readu8(input, 0) else 255, from.events - 1
	local route = routes[id + 1]
	if not route or id == 255 or events < 0 or size > route.most then
		cursor = 0
		readGuarded(readMessages)
		return
	end
	current, from.events = route, events
	if route.warnsOfYield then
		pendingThread, pendingRoute = coroutine.running(), route
	end
	local taker, isRefused = if size <= route.least then route else FIRST :: any, false
	if list and from.player then
		-- Readers check every bound, so only a side value can make one throw: a locked instance does.
		local _
		cursor = 0
		_, isRefused = xpcall(route.read, onThrow, taker, input, 1, size, from.player)
	else
		isRefused = route.read(taker, input, 1, size, from.player)
	end
	pendingThread = nil
	if isRefused then
		readGuarded(readMessages)
	elseif list and not isReading then
		side = NO_SIDE
	end
end
