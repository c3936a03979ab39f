--!strict
--- The observable behind UIValue, which keeps what it holds frozen.

local Blame = require(script.Parent.Parent.Blame)
local Observable = require(script.Parent.Parent.Observable)
local Signal = require(script.Parent.Parent.Signal)

export type UIValue<T> = {
	get: (self: UIValue<T>) -> T,
	--- Does nothing if the value is the same.
	set: (self: UIValue<T>, value: T) -> (),
	--- Sets a copy of the table with these keys changed. `UIValue.None` removes a key.
	patch: (self: UIValue<T>, changes: { [any]: any }) -> (),
	--- Calls `observer` at once and after each change.
	observe: (self: UIValue<T>, observer: (value: T) -> ...any) -> Signal.Connection,
}

type State = { _observable: Observable.Observable<any> }

local Methods = {}
Methods.__index = Methods

local Value = {}

Value.None = newproxy() :: unknown

-- Tables that are frozen all the way down, so that a change costs only what is new in it.
local sealed: { [any]: boolean } = setmetatable({}, { __mode = "k" }) :: any

--- Freezes nothing unless all of `root` can be kept.
local function seal(root: unknown)
	local found, pending = {}, { root }
	while #pending > 0 do
		local value: any = table.remove(pending)
		if value == Value.None then
			Blame.raise("UIValue.None removes a key of a patch, and cannot be stored; leave the key out")
		elseif type(value) ~= "table" or sealed[value] or found[value] or getmetatable(value) == Methods then
			continue
		elseif getmetatable(value) ~= nil then
			Blame.raise("a UIValue holds plain data, and this has an object in it; copy the fields to show")
		end
		found[value] = true
		for _, child in value do
			table.insert(pending, child)
		end
	end
	for value in found do
		sealed[if table.isfrozen(value) then value else table.freeze(value)] = true
	end
end

function Methods.get(self: State): any
	return self._observable:Get()
end

function Methods.set(self: State, value: any)
	seal(value)
	self._observable:Set(value)
end

function Methods.patch(self: State, changes: { [any]: any })
	local current = self._observable:Get()
	if type(current) ~= "table" then
		error(`only a table can be patched, and this UIValue holds a {typeof(current)}; use set`, 2)
	elseif type(changes) ~= "table" then
		error(`patch takes a table of changes, not a {typeof(changes)}`, 2)
	end
	local patched, differs = table.clone(current), false
	for key, change in changes do
		patched[key] = if change == Value.None then nil else change
		differs = differs or patched[key] ~= current[key]
	end
	if differs then
		seal(patched)
		self._observable:Set(patched)
	end
end

function Methods.observe(self: State, observer: (any) -> ...any): Signal.Connection
	return self._observable:Observe(observer)
end

--- `value` is plain data: it holds no table with a metatable, apart from other UIValues.
function Value.new<T>(value: T): UIValue<T>
	seal(value)
	return setmetatable({ _observable = Observable.new(value) }, Methods) :: any
end

function Value.is(value: any): boolean
	return getmetatable(value) == Methods
end

return Value
