--!strict
--[=[
	@class Observable

	A value that says when it changes. Values are compared with `==`, so a table that was changed in
	place is the same value: set a new one.
]=]

local Signal = require(script.Parent.Signal)
local Threads = require(script.Parent.Threads)

export type Observable<T> = {
	--- Fires with the new value and the old.
	Changed: Signal.Signal<T, T>,
	Get: (self: Observable<T>) -> T,
	--- Does nothing if the value is the same.
	Set: (self: Observable<T>, value: T) -> (),
	--- Calls `observer` at once and after each change. Its last call is always with the current value,
	--- even when another observer sets the value again.
	Observe: (self: Observable<T>, observer: (value: T) -> ...any) -> Signal.Connection,
	Destroy: (self: Observable<T>) -> (),
}

type State = {
	Changed: Signal.Signal<any, any>,
	_value: any,
}

local Methods = {}
Methods.__index = Methods

local Observable = {}

local function isSame(a: unknown, b: unknown): boolean
	local areBothNaN = a ~= a and b ~= b
	return a == b or areBothNaN
end

function Methods.Get(self: State): any
	return self._value
end

function Methods.Set(self: State, value: any)
	local old = self._value
	if not isSame(old, value) then
		self._value = value
		self.Changed:Fire(value, old)
	end
end

function Methods.Observe(self: State, observer: (any) -> ...any): Signal.Connection
	if type(observer) ~= "function" then
		error(`an observer must be a function, not a {typeof(observer)}`, 2)
	end
	local seen = self._value
	local connection = self.Changed:Connect(function()
		if not isSame(seen, self._value) then
			seen = self._value
			observer(seen)
		end
	end)
	Threads.call(observer, seen)
	return connection
end

function Methods.Destroy(self: State)
	self.Changed:Destroy()
end

function Observable.new<T>(value: T): Observable<T>
	return setmetatable({ Changed = Signal.new(), _value = value }, Methods) :: any
end

return Observable
