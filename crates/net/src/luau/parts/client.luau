--# selene: allow(undefined_variable, unscoped_variables, unused_variable)

local MAX_WAITING = 255

local HASH_PATIENCE = 10

local reliable: any, unreliable: any = nil, nil

local outbox = newBox()

local server = newSource(nil)

local function send(_: any, ...: any)
	reliable:FireServer(...)
end

local function stepReplication()
	if outbox.used > 0 then
		local packet, list = take(outbox)
		if list then
			sendGuarded(send, nil, packet, list)
		else
			reliable:FireServer(packet)
		end
	end
end

local function overBudget(name: string, size: number, most: number): ...any
	raise("%* takes %* bytes, and the server accepts %* a second: give it a higher BytesPerSecond", name, size, most)
end

local function reliableSender(_: string, write: (...any) -> ...any): any
	return table.freeze({ Fire = if IS_RUNNING then write else ignore :: any })
end

local function unreliableSender(_: string, write: (...any) -> ...any): any
	local function fire(...: any)
		unreliable:FireServer(write(...))
	end
	return table.freeze({ Fire = if IS_RUNNING then fire else ignore :: any })
end

--- `waiter` is a thread or a function, and gets true and the reply, or false and a message.
type Net__Call = { name: string, deadline: number, isOver: boolean, waiter: any }

--- A call that is over keeps its number until the server answers, so no late reply reaches another call.
local calls: { [number]: Net__Call }, freeNumbers: { number }, nextNumber = {}, {}, 0

local waiting, nextDeadline = 0, math.huge

local function finish(call: Net__Call, ...: any)
	if call.isOver then
		return
	end
	local waiter = call.waiter
	call.isOver, call.waiter = true, nil
	waiting -= 1
	if type(waiter) == "function" or (waiter and coroutine.status(waiter) == "suspended") then
		task.spawn(waiter, ...)
	end
end

local function release(number: number): Net__Call?
	local call = calls[number]
	if call then
		calls[number] = nil
		table.insert(freeNumbers, number)
	end
	return call
end

local function failCall(number: number, cause: string)
	local call = release(number)
	if call then
		finish(call, false, `{call.name} failed: {cause}`)
	end
end

local function expireCalls()
	if waiting == 0 or os.clock() < nextDeadline then
		return
	end
	local now, late = os.clock(), {}
	nextDeadline = math.huge
	for _, call in calls do
		if call.deadline <= now and not call.isOver then
			table.insert(late, call)
		elseif not call.isOver then
			nextDeadline = math.min(nextDeadline, call.deadline)
		end
	end
	for _, call in late do
		finish(call, false, `{call.name} timed out: the server did not answer`)
	end
end

local function beginCall(name: string, timeout: number, write: (...any) -> ...any, ...: any): Net__Call
	if waiting == MAX_WAITING or (nextNumber > 65535 and #freeNumbers == 0) then
		raise("%* was not sent: too many calls are waiting for the server (%*)", name, nextNumber - #freeNumbers)
	end
	write(...)
	local number = table.remove(freeNumbers) or nextNumber
	local call = { name = name, deadline = os.clock() + timeout, isOver = false, waiter = nil :: any }
	calls[number], nextNumber = call, math.max(nextNumber, number + 1)
	waiting, nextDeadline = waiting + 1, math.min(nextDeadline, call.deadline)
	putCall(outbox, number)
	return call
end

local function unwrap(succeeded: boolean, ...: any): ...any
	if not succeeded then
		raise("%*", (...))
	end
	return ...
end

local function byCoroutine(call: Net__Call?, standIn: () -> ...any): ...any
	if not call then
		return standIn()
	end
	call.waiter = coroutine.running()
	return unwrap(coroutine.yield())
end

local function byFuture(library: any): any
	return function(call: any, standIn: () -> ...any): any
		return library.Try(byCoroutine, call, standIn)
	end
end

local function byPromise(library: any): any
	return function(call: any, standIn: () -> ...any): any
		return library.new(function(resolve: any, reject: any, onCancel: any): ()
			if not call then
				resolve(standIn())
				return
			end
			call.waiter = function(succeeded: boolean, ...: any): ()
				local settle = if succeeded then resolve else reject
				settle(...)
			end
			onCancel(function(): ()
				call.waiter = nil
				finish(call)
			end)
		end)
	end
end

--- Outside a running game, a call gives at once the blank values of `standIn`.
local function invoked(spec: Net__Spec, timeout: number, await: any, standIn: () -> ...any, write: any, read: any): any
	local route, name = newRoute(spec, read), spec.name
	route.fail = failCall
	route.deliver = function(number: number, ...: any)
		local call = release(number)
		if call and call.name == name then
			finish(call, true, ...)
		elseif call then
			finish(call, false, `{call.name} failed: the server answered {name}`)
		end
	end
	return table.freeze({
		Invoke = function(...: any): ...any
			return await(if IS_RUNNING then beginCall(name, timeout, write, ...) else nil, standIn)
		end,
	})
end

local function listenTo(remote: any, routes: { Net__Route })
	local function receive(input: any, list: any)
		if isReading then
			task.defer(receive, input, list)
		elseif type(input) ~= "buffer" or (list ~= nil and type(list) ~= "table") then
			refuse(server, nil, "the arguments are not a buffer and a table")
		else
			slots = if COUNTS_SLOTS and list then table.maxn(list) else 0
			readPacket(routes, input, buffer.len(input), list, server)
		end
	end
	remote.OnClientEvent:Connect(receive)
end

local function connect()
	if not RunService:IsClient() then
		error("The client's network module can only be required on a client.", 0)
	end
	claimScope()
	reliable = ReplicatedStorage:WaitForChild(REMOTE_PREFIX .. "_RELIABLE_REMOTE")
	unreliable = ReplicatedStorage:WaitForChild(REMOTE_PREFIX .. "_UNRELIABLE_REMOTE")
	-- A remote that was saved with the place has no hash until the server's module has loaded.
	local waited = 0
	while reliable:GetAttribute("Schema") == nil and waited < HASH_PATIENCE do
		waited += task.wait()
	end
	if reliable:GetAttribute("Schema") ~= SCHEMA_HASH then
		error(
			`The client's and the server's network modules come from different schemas ({SCHEMA_HASH} and {reliable:GetAttribute(
				"Schema"
			) or "none"}). Run conductor net, and publish both.`,
			0
		)
	end
	local failure = { name = "a failed call", id = 0, isReliable = true, arity = 0, least = 2, most = 4 }
	newRoute(failure, function(route: Net__Route, input: buffer, at: number, size: number)
		start = at
		local number = takeCall(input, at, size)
		if number then
			route.deliver(number, "the server refused it, or its handler threw")
		end
	end).deliver =
		failCall
	listenTo(reliable, reliableRoutes)
	listenTo(unreliable, unreliableRoutes)
	RunService.Heartbeat:Connect(function()
		expireCalls()
		if not IS_MANUAL then
			stepReplication()
		end
	end)
end
