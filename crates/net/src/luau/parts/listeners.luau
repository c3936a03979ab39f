--# selene: allow(undefined_variable, unscoped_variables, unused_variable, global_usage)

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
		limit = EARLY_PLACES,
		places = nil,
	}
	routes[spec.id + 1] = route
	return route
end

--- Not on a reused thread: one that a script made would stop with that script.
local function replayOne(route: Net__Route, index: number?, ...: any): boolean
	if index then
		task.spawn(route.deliver, ...)
	end
	return index ~= nil
end

local function replay(route: Net__Route, unheard: (...any) -> ())
	local takeNext = drain(route)
	local hasMore = true
	while hasMore and route.deliver ~= unheard do
		hasMore = replayOne(route, takeNext())
	end
end

local function listened(spec: Net__Spec, mode: "Single" | "Many", warnsOfYield: boolean, read: any): any
	local route = newRoute(spec, read)
	local unheard = if spec.isReliable then enqueuer(route) else ignore :: any
	-- Replaced and never changed, so that a dispatch goes on over the list that it began with.
	local entries: { { listener: any } } = {}
	local function deliverToAll(...: any)
		for _, entry in entries do
			local runner = entry.listener and attempt(entry.listener, ...)
			if runner then
				interrupted(route, runner)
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
	route.limit = POLLED_PLACES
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
		error(
			`Another network module already uses the remote scope "{REMOTE_SCOPE}". Give one of the schemas its own RemoteScope.`,
			0
		)
	end
	_G._BLINK[REMOTE_SCOPE] = true
end
