--!strict
--!optimize 2
--[=[
	@class Signal

	An event of your own. Arguments pass by reference, nils included, and handlers run at once, oldest
	first. One that yields or throws holds up neither the firer nor the others, and stays connected.

	```lua
	local scored: Signal.Signal<Player, number> = Signal.new()
	```
]=]

local Blame = require(script.Parent.Blame)
local Threads = require(script.Parent.Threads)

export type Connection = {
	Connected: boolean,
	--- Safe to call twice, and during a fire, in which the handler then does not run.
	Disconnect: (self: Connection) -> (),
}

export type Signal<T...> = {
	--- A handler that is connected during a fire waits for the next.
	Connect: (self: Signal<T...>, handler: (T...) -> ...any) -> Connection,
	--- Disconnects before the handler runs, so that it runs once even if it fires the signal.
	Once: (self: Signal<T...>, handler: (T...) -> ...any) -> Connection,
	--- Yields until the next fire, or for ever if the signal is destroyed first.
	Wait: (self: Signal<T...>) -> T...,
	Fire: (self: Signal<T...>, T...) -> (),
	DisconnectAll: (self: Signal<T...>) -> (),
	--- Disconnects every handler, so that a maid can own the signal.
	Destroy: (self: Signal<T...>) -> (),
}

type State = {
	--- Disconnected ones stay until they are half of it. It is then replaced, never rearranged, so a
	--- fire in progress keeps its place.
	_links: { Link },
	_dead: number,
}

type Link = {
	Connected: boolean,
	_handler: ((...any) -> ...any)?,
	_signal: State?,
}

local Connection = {}
Connection.__index = Connection

local Methods = {}
Methods.__index = Methods

local Signal = {}

local function sever(link: Link)
	link.Connected = false
	link._handler = nil
	link._signal = nil
end

function Connection.Disconnect(self: Link)
	local signal = self._signal
	if signal == nil then
		return
	end
	sever(self)
	signal._dead += 1
	if signal._dead * 2 > #signal._links then
		local live = {}
		for _, link in signal._links do
			if link._handler then
				table.insert(live, link)
			end
		end
		signal._links, signal._dead = live, 0
	end
end

local function connect(self: State, handler: (...any) -> ...any): Link
	local link: any = setmetatable({ Connected = true, _handler = handler, _signal = self }, Connection)
	table.insert(self._links, link)
	return link
end

local function requireFunction(handler: unknown)
	if type(handler) ~= "function" then
		Blame.raise(`a signal's handler must be a function, not a {typeof(handler)}; is the method called with ":"?`)
	end
end

function Methods.Connect(self: State, handler: (...any) -> ...any): Link
	requireFunction(handler)
	return connect(self, handler)
end

function Methods.Once(self: State, handler: (...any) -> ...any): Link
	requireFunction(handler)
	local link: Link
	link = connect(self, function(...)
		Connection.Disconnect(link)
		handler(...)
	end)
	return link
end

function Methods.Wait(self: State): ...any
	local waiting = coroutine.running()
	Methods.Once(self, function(...)
		if coroutine.status(waiting) == "suspended" then
			task.spawn(waiting, ...)
		end
	end)
	return coroutine.yield()
end

-- Handlers share one thread until one of them yields or throws.
local function deliver(runner: Threads.Runner, links: { Link }, first: number, last: number, ...: any)
	for index = first, last do
		local handler = links[index]._handler
		if handler then
			runner.cursor = index
			handler(...)
			if runner.isDetached then
				return
			end
		end
	end
end

function Methods.Fire(self: State, ...: any)
	local links = self._links
	local first, last = 1, #links
	while first <= last do
		local interrupted = Threads.run(deliver, links, first, last, ...)
		if interrupted == nil then
			return
		end
		first = math.max(interrupted.cursor, first) + 1
	end
end

function Methods.DisconnectAll(self: State)
	for _, link in self._links do
		sever(link)
	end
	self._links, self._dead = {}, 0
end

Methods.Destroy = Methods.DisconnectAll

function Signal.new<T...>(): Signal<T...>
	return setmetatable({ _links = {}, _dead = 0 }, Methods) :: any
end

return Signal
