--# selene: allow(undefined_variable, unscoped_variables, unused_variable)

--- The places that one source has in the queue of an event that waits for a listener, or is polled.
local EARLY_PLACES, POLLED_PLACES = 4096, 16384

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
	route.places = if total >= route.limit then places else nil
end

--- Each source's places are counted only once a queue is long enough for any to be full.
local function takePlaces(route: Net__Route, share: number): boolean
	if route.first > 1 or not route.places then
		compact(route)
	end
	local places = route.places
	local taken = if places then places[source] or 0 else 0
	if places and taken < route.limit then
		places[source] = taken + share
	end
	return taken < route.limit
end

--- A message takes one place, or more if it is large.
local function enqueuer(route: Net__Route): (...any) -> ()
	local arity, limit, placeBytes = route.arity, route.limit, QUEUE_BYTES / route.limit
	local function push(a: any, b: any, c: any): boolean
		local share, total = (cursor - start + carried) // placeBytes + 1, route.total
		if total >= limit then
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
