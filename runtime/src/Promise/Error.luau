--!strict
--- What a promise rejects with when its code raises a string, or when it times out.

export type Kind = "ExecutionError" | "AlreadyCancelled" | "NotResolvedInTime" | "TimedOut"

export type Options = {
	error: unknown?,
	trace: string?,
	context: string?,
	kind: Kind?,
}

export type Error = {
	error: string,
	trace: string?,
	context: string?,
	kind: Kind?,
	--- The error that caused this one.
	parent: Error?,
	extend: (self: Error, options: Options?) -> Error,
	--- This error, and then each that caused it.
	getErrorChain: (self: Error) -> { Error },
}

local Error = {}
Error.__index = Error

local Kind: { ExecutionError: Kind, AlreadyCancelled: Kind, NotResolvedInTime: Kind, TimedOut: Kind } = {
	ExecutionError = "ExecutionError",
	AlreadyCancelled = "AlreadyCancelled",
	NotResolvedInTime = "NotResolvedInTime",
	TimedOut = "TimedOut",
}

--- Makes a misspelt member an error, where it would otherwise be nil and compare unequal to all.
function Error.enum<T>(name: string, members: T): T
	local strict = {
		__index = function(_, key: unknown)
			error(`{key} is not in {name}`, 2)
		end,
	}
	return table.freeze(setmetatable(members :: any, strict)) :: any
end

Error.Kind = Error.enum("Promise.Error.Kind", Kind)

function Error.new(options: Options?, parent: Error?): Error
	local given: Options = options or {}
	local fields = {
		error = if given.error == nil then "(no message)" else tostring(given.error),
		trace = given.trace,
		context = given.context,
		kind = given.kind,
		parent = parent,
	}
	return setmetatable(fields, Error) :: any
end

--- True for another copy of this library's errors too.
function Error.is(value: any): boolean
	local class = type(value) == "table" and getmetatable(value)
	return type(class) == "table" and rawget(value, "error") ~= nil and type(rawget(class, "extend")) == "function"
end

function Error.isKind(value: any, kind: Kind): boolean
	if kind == nil then
		error("Promise.Error.isKind takes one of Promise.Error.Kind as its second argument", 2)
	end
	return Error.is(value) and value.kind == kind
end

function Error.extend(self: Error, options: Options?): Error
	local extended = Error.new(options, self)
	extended.kind = extended.kind or self.kind
	return extended
end

function Error.getErrorChain(self: Error): { Error }
	local chain = {}
	local link: Error? = self
	while link do
		table.insert(chain, link)
		link = link.parent
	end
	return chain
end

function Error.__tostring(self: Error): string
	local parts = { `-- Promise.Error({self.kind or "?"}) --` }
	for _, link in self:getErrorChain() do
		table.insert(parts, link.trace or link.error)
		if link.context then
			table.insert(parts, link.context)
		end
	end
	return table.concat(parts, "\n")
end

return Error
