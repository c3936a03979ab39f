local IS_RUNNING = RunService:IsRunning()

local REPORT_PERIOD = 1

local QUEUE_LENGTH = 4096

local IDLE_RUNNERS = 8

local NO_SIDE: { any } = table.freeze({}) :: any

--- One kind of message that this side receives.
type Net__Route = {
	name: string,
	--- The bytes of one message, with its id. An unreliable one is always alone in its packet.
	least: number,
	most: number,
	read: (...any) -> ...any,
	deliver: (...any) -> ...any,
	--- Ends a call whose message is refused.
	fail: ((call: number, cause: string) -> ())?,
	warnsOfYield: boolean,
	--- What waits for a listener: for each message its source, the places that it takes, and its values.
	queue: { any },
	first: number,
	last: number,
	arity: number,
	total: number,
	places: { [any]: number }?,
}

--- Who packets come from: a player, or on a client the server.
type Net__Source = {
	player: Player?,
	hasLeft: boolean,
	quietUntil: number,
	refusals: number,
	event: string?,
	cause: string,
	bytes: number,
	events: number,
	refilledAt: number,
	budgets: { [any]: any },
	calls: { [any]: number },
}

local function newSource(player: Player?): Net__Source
	return {
		player = player,
		hasLeft = false,
		quietUntil = -math.huge,
		refusals = 0,
		event = nil,
		cause = "",
		bytes = BYTES_PER_SECOND,
		events = if player then EVENTS_PER_SECOND else math.huge,
		refilledAt = os.clock(),
		budgets = {},
		calls = {},
	}
end

local reliableRoutes: { Net__Route } = {}

local unreliableRoutes: { Net__Route } = {}

local nobody = newSource(nil)
nobody.hasLeft = true

--- The packet that is being read, and the routes of its remote.
local source, packet, channel = nobody, buffer.create(0), reliableRoutes

--- The message that is being read. Its data begins at `start`, and `cursor` passes that once it is whole.
local current: Net__Route, start, cursor = nil :: any, 0, 0

--- Why the message will not be delivered.
local fault: string? = nil

local side, slot, slots = NO_SIDE, 0, 0

--- The bytes of the message's side values.
local carried = 0

--- Changes when a listener keeps the thread that was reading, and another takes over.
local turn, isReading = 0, false

local hook: ((...any) -> ...any)? = nil

local function checkCallback(callback: any, name: string)
	if type(callback) ~= "function" then
		invalid(callback, "a function", "%*: the callback", name)
	end
end

local function onRefused(callback: (...any) -> ...any): () -> ()
	checkCallback(callback, "OnRefused")
	hook = callback
	return function()
		if hook == callback then
			hook = nil
		end
	end
end

local function tell(from: Net__Source)
	local player, count = from.player, from.refusals
	from.refusals, from.quietUntil = 0, os.clock() + REPORT_PERIOD
	if from.hasLeft then
		return
	elseif not hook then
		local others = if count > 1 then ` (the last of {count} refusals)` else ""
		warn(`Refused {from.event or "a packet"} from {if player then player.Name else "the server"}: {from.cause}{others}`)
	elseif player then
		task.spawn(hook, player, from.event, from.cause, count)
	else
		task.spawn(hook, from.event, from.cause, count)
	end
end

local function refuse(from: Net__Source, event: string?, cause: string)
	from.event, from.cause = event, cause
	from.refusals += 1
	if from.refusals == 1 then
		local quiet = from.quietUntil - os.clock()
		if quiet > 0 then
			task.delay(quiet, tell, from)
		else
			tell(from)
		end
	end
end

--- Gives up on a packet whose next message can no longer be found.
local function stop(cause: string, isNameless: boolean?): ...any
	fault, cursor = nil, math.huge
	refuse(source, if isNameless then nil else current.name, cause)
end

--- Refuses one message. Returns true, as the rest of its packet is still to be read.
local function discard(call: number?): boolean
	local cause, fail, name = fault :: string, current.fail, current.name
	fault = nil
	if fail then
		fail(call :: number, cause)
	end
	refuse(source, name, cause)
	return true
end

local function takeCall(input: buffer, at: number, size: number): number?
	local number = if at < size then buffer.readu8(input, at) else 255
	if number < 255 then
		cursor = at + 1
		return number
	elseif at + 3 > size then
		stop("the data ends before the number of the call")
		return nil
	end
	cursor = at + 3
	return buffer.readu16(input, at + 1)
end

type Net__Runner = { thread: thread, isBusy: boolean, isDetached: boolean, trace: string? }

--- Weak, so that a quiet game keeps no threads.
local idle: { Net__Runner } = setmetatable({}, { __mode = "v" }) :: any

local function perform(runner: Net__Runner, token: any, work: (...any) -> ...any, ...: any)
	-- A listener may have kept this thread, and may resume it while it is idle.
	if token == idle then
		runner.isBusy = true
		work(...)
		runner.isBusy = false
	end
end

local function serve(runner: Net__Runner)
	while not runner.isDetached do
		perform(runner, coroutine.yield())
	end
end

local function newRunner(): Net__Runner
	local runner: Net__Runner = { thread = coroutine.create(serve), isBusy = false, isDetached = false }
	coroutine.resume(runner.thread, runner)
	return runner
end

--- Runs work on a reused thread. Returns its runner if the work yielded or threw.
local function attempt(work: (...any) -> ...any, ...: any): Net__Runner?
	local count = #idle
	local runner: Net__Runner = idle[count] or newRunner()
	idle[count] = nil
	local succeeded, raised = coroutine.resume(runner.thread, idle, work, ...)
	if runner.isBusy or (not succeeded and count == 0) then
		runner.isDetached = true
		runner.trace = if succeeded then nil else debug.traceback(runner.thread :: thread, tostring(raised))
		return runner
	elseif not succeeded then
		-- A listener kept this thread, and has closed it since.
		return attempt(work, ...)
	end
	count = #idle
	if count < IDLE_RUNNERS then
		idle[count + 1] = runner
	end
	return nil
end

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
	source, packet, channel, side, slot, carried = from, input, routes, list or NO_SIDE, 0, 0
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
	if list then
		-- Readers check every bound, so only a side value can make one throw: a locked instance does.
		local _
		cursor = 0
		_, isRefused = xpcall(route.read, onThrow, taker, input, 1, size, from.player)
		if side == list and not isRefused then
			side = NO_SIDE
		end
	else
		isRefused = route.read(taker, input, 1, size, from.player)
	end
	pendingThread = nil
	if isRefused then
		readGuarded(readMessages)
	end
end

--- Rebuilds a queue without what was taken from it, or came from a player who has left.
local function compact(route: Net__Route)
	local queue, kept, stride = route.queue, {}, route.arity + 2
	local last, total, places = 0, 0, {}
	for at = route.first, route.last, stride do
		local from, share = queue[at], queue[at + 1]
		if not from.hasLeft then
			table.move(queue, at, at + stride - 1, last + 1, kept)
			last, total, places[from] = last + stride, total + share, (places[from] or 0) + share
		end
	end
	route.queue, route.first, route.last, route.total = kept, 1, last, total
	route.places = if total >= QUEUE_LENGTH then places else nil
end

--- Each source's places are counted only once a queue is long enough for any to be full.
local function takePlaces(route: Net__Route, share: number): boolean
	if route.first > 1 or not route.places then
		compact(route)
	end
	local places = route.places
	local taken = if places then places[source] or 0 else 0
	if places and taken < QUEUE_LENGTH then
		places[source] = taken + share
	end
	return taken < QUEUE_LENGTH
end

--- A message takes one place, or more if it is large.
local function enqueuer(route: Net__Route): (...any) -> ()
	local arity = route.arity
	local function push(a: any, b: any, c: any): boolean
		local share, total = (cursor - start + carried) // QUEUE_PLACE_BYTES + 1, route.total
		if total >= QUEUE_LENGTH then
			if not takePlaces(route, share) then
				fault = "its queue is full, as nothing listens to it or polls it"
				return not discard(b)
			end
			total = route.total
		end
		local queue, last = route.queue, route.last
		queue[last + 1] = source
		queue[last + 2] = share
		queue[last + 3] = a
		if arity > 1 then
			queue[last + 4] = b
			queue[last + 5] = c
		end
		route.total, route.last = total + share, last + 2 + arity
		return true
	end
	local function pushMore(a: any, b: any, c: any, ...: any)
		if push(a, b, c) then
			table.move({ ... }, 1, arity - 3, route.last - arity + 4, route.queue)
		end
	end
	return if arity <= 3 then push :: any else pushMore
end

--- An iterator that takes each message from the queue.
local function drain(route: Net__Route): () -> ...any
	local index, arity = 0, route.arity
	return function(): ...any
		local queue, first = route.queue, route.first
		if first > route.last then
			if first > 1 then
				table.clear(queue)
				route.first, route.last, route.total, route.places = 1, 0, 0, nil
			end
			return nil
		end
		route.first = first + 2 + arity
		index += 1
		if arity == 1 then
			return index, queue[first + 2]
		elseif arity == 2 then
			return index, queue[first + 2], queue[first + 3]
		end
		return index, table.unpack(queue, first + 2, first + 1 + arity)
	end
end

local function ignore() end

--- What a module says of a message that it receives. `arity` counts what its listener is given.
type Net__Spec = { name: string, id: number, isReliable: boolean, arity: number, least: number, most: number }

local function newRoute(spec: Net__Spec, read: any): Net__Route
	local routes = if spec.isReliable then reliableRoutes else unreliableRoutes
	local route: Net__Route = {
		name = spec.name,
		least = if spec.isReliable then spec.least else math.huge,
		most = if spec.isReliable then spec.most else math.huge,
		read = read,
		deliver = ignore,
		fail = nil,
		warnsOfYield = false,
		queue = {},
		first = 1,
		last = 0,
		arity = spec.arity,
		total = 0,
		places = nil,
	}
	routes[spec.id + 1] = route
	return route
end

local function callListener(route: Net__Route, listener: (...any) -> ...any, ...: any)
	local runner = attempt(listener, ...)
	if runner then
		interrupted(route, runner)
	end
end

local function replayOne(route: Net__Route, index: number?, ...: any): boolean
	if index then
		callListener(route, route.deliver, ...)
	end
	return index ~= nil
end

local function replay(route: Net__Route, unheard: (...any) -> ())
	local take = drain(route)
	local hasMore = true
	while hasMore and route.deliver ~= unheard do
		hasMore = replayOne(route, take())
	end
end

local function listened(spec: Net__Spec, mode: "Single" | "Many", warnsOfYield: boolean, read: any): any
	local route = newRoute(spec, read)
	local unheard = if spec.isReliable then enqueuer(route) else ignore :: any
	-- Replaced and never changed, so that a dispatch goes on over the list that it began with.
	local entries: { { listener: any } } = {}
	local function deliverToAll(...: any)
		for _, entry in entries do
			if entry.listener then
				callListener(route, entry.listener, ...)
			end
		end
	end
	local function use(list: { { listener: any } })
		entries = list
		route.deliver = if #list > 1 then deliverToAll elseif list[1] then list[1].listener else unheard
	end
	route.deliver, route.warnsOfYield = unheard, warnsOfYield
	return table.freeze({
		On = function(listener: any): () -> ()
			checkCallback(listener, spec.name)
			local entry, list = { listener = listener }, if mode == "Many" then table.clone(entries) else {}
			table.insert(list, entry)
			use(list)
			replay(route, unheard)
			return function()
				local index = table.find(entries, entry)
				entry.listener = nil
				if index then
					local others = table.clone(entries)
					table.remove(others, index)
					use(others)
				end
			end
		end,
	})
end

local function polled(spec: Net__Spec, read: any): any
	local route = newRoute(spec, read)
	route.deliver = enqueuer(route)
	local function iterate()
		return drain(route)
	end
	return table.freeze({ Iter = iterate, Next = iterate })
end

--- Two modules on one pair of remotes would read each other's packets. Blink's keep the same register.
local function claimScope()
	_G._BLINK = _G._BLINK or {}
	if _G._BLINK[REMOTE_SCOPE] then
		error(`Another network module already uses the remote scope "{REMOTE_SCOPE}". Give one of the schemas its own RemoteScope.`, 0)
	end
	_G._BLINK[REMOTE_SCOPE] = true
end
