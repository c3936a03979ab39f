--!strict
--!optimize 2
--- Promises of several promises. Each cancels what it no longer waits for, unless something else does.

local Core = require(script.Parent.Core)
local Error = require(script.Parent.Error)

type State = Core.State
type Handler = (...any) -> ...any

local Combinators = {}

--- Chains `link` from each of `promises`, and cancels those links once `result` has ended.
local function gather(result: State, promises: { State }, link: (source: State, index: number) -> State): State
	local links = table.create(#promises)
	for index, source in promises do
		links[index] = link(source, index)
	end
	Core.whenEnded(result, function()
		for _, own in links do
			if own._status == "Started" then
				Core.cancel(own)
			end
		end
	end)
	return result
end

--- Resolves with a list of first values once `count` have resolved, and rejects once too many have not.
local function collect(promises: { State }, count: number, inOrderOfList: boolean): State
	local result = Core.create()
	local values = table.create(math.min(count, #promises))
	local resolved, spare = 0, #promises - count
	if count <= 0 or #promises == 0 then
		Core.resolve(result, values)
		return result
	end
	local function onRejected(...: any)
		spare -= 1
		if spare < 0 then
			Core.reject(result, ...)
		end
	end
	return gather(result, promises, function(source, index)
		return Core.chain(source, function(value: any)
			if result._status == "Started" then
				resolved += 1
				values[if inOrderOfList then index else resolved] = value
				if resolved >= count then
					Core.resolve(result, values)
				end
			end
		end, onRejected)
	end)
end

function Combinators.all(promises: { State }): State
	return collect(promises, #promises, true)
end

function Combinators.some(promises: { State }, count: number): State
	return collect(promises, count, false)
end

function Combinators.race(promises: { State }): State
	local result = Core.create()
	local function onResolved(...: any)
		Core.resolve(result, ...)
	end
	local function onRejected(...: any)
		Core.reject(result, ...)
	end
	return gather(result, promises, function(source)
		return Core.chain(source, onResolved, onRejected)
	end)
end

local function ignore() end

function Combinators.allSettled(promises: { State }): State
	local result = Core.create()
	local statuses, waiting = table.create(#promises), #promises
	if waiting == 0 then
		Core.resolve(result, statuses)
	end
	return gather(result, promises, function(source, index)
		local link = Core.chain(source, ignore, ignore)
		Core.whenEnded(source, function()
			statuses[index] = source._status
			waiting -= 1
			if waiting == 0 then
				Core.resolve(result, statuses)
			end
		end)
		return link
	end)
end

--- Calls `visit` for each item in turn, waiting for items that are promises and for any that it returns.
--- If one of those is cancelled, the result is too when `passesCancellation`, and is otherwise rejected.
function Combinators.each(list: { any }, visit: Handler, passesCancellation: boolean): State
	local result = Core.create()
	local items, links = table.clone(list), {}
	local function follow(value: any): State
		local link = Core.chain(Core.adopt(value), nil, nil)
		table.insert(links, link)
		-- A rejection further down the list ends it all at once.
		Core.whenEnded(link, function()
			if link._status == "Rejected" then
				Core.reject(result, table.unpack(link._values, 1, link._valuesLength))
			elseif link._status == "Cancelled" and passesCancellation then
				Core.cancel(result)
			elseif link._status == "Cancelled" then
				local message = "A promise that Promise.each was waiting for was cancelled"
				Core.reject(result, Error.new({ error = message, kind = "AlreadyCancelled" }))
			end
		end)
		link._unhandledRejection = false
		return link
	end
	local function valueOf(promise: any): any
		local resolved, value = promise:await()
		if not resolved then
			-- The result has ended, which cancels this thread.
			coroutine.yield()
		end
		return value
	end
	Core.whenEnded(result, function()
		for _, link in links do
			Core.cancel(link)
		end
	end)
	for index, item in items do
		if result._status == "Started" and Core.chainerOf(item) then
			items[index] = follow(item)
		end
	end
	return Core.start(result, function(resolve)
		local outputs = table.create(#items)
		for index, item in items do
			if result._status ~= "Started" then
				return
			end
			local output = visit(if Core.chainerOf(item) then valueOf(item) else item, index)
			outputs[index] = if Core.chainerOf(output) then valueOf(follow(output)) else output
		end
		resolve(outputs)
	end)
end

return Combinators
