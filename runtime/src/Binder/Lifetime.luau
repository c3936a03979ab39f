--!strict
--!optimize 2
--[[
	Builds and destroys the objects of one tag.

	Each time an instance gains the tag is one attempt, with a number of its own. A constructor's result
	counts only if its attempt is still the instance's current one, and is destroyed otherwise. So
	neither a constructor that yields nor a tag that flickers can leak an object or let a stale one win.
]]

local CollectionService = game:GetService("CollectionService")

local Signal = require(script.Parent.Parent.Signal)
local Threads = require(script.Parent.Parent.Threads)

export type State = {
	tag: string,
	class: any,
	objects: { [Instance]: any },
	attempts: { [Instance]: number },
	attemptCount: number,
	--- How many of each instance's coming removal events `unbind` has already acted on.
	handledRemovals: { [Instance]: number },
	connections: { RBXScriptConnection }?,
	added: Signal.Signal<any, Instance>,
	removing: Signal.Signal<any, Instance>,
}

local Lifetime = {}

local function destroy(_: Threads.Runner?, object: any)
	object:Destroy()
end

local function construct(_: Threads.Runner, state: State, instance: Instance, attempt: number)
	local object = state.class.new(instance)
	if object == nil then
		error(`the class bound to the tag "{state.tag}" returned nothing for {instance:GetFullName()}`, 0)
	elseif state.attempts[instance] == attempt then
		state.objects[instance] = object
		state.added:Fire(object, instance)
	else
		destroy(nil, object)
	end
end

local function add(state: State, instance: Instance)
	if state.attempts[instance] == nil then
		state.attemptCount += 1
		state.attempts[instance] = state.attemptCount
		Threads.run(construct, state, instance, state.attemptCount)
	end
end

-- By the time that a deferred event or a long list gets to an instance, it may have lost the tag.
local function addIfTagged(state: State, instance: Instance)
	if state.connections and instance:HasTag(state.tag) and instance:IsDescendantOf(game) then
		add(state, instance)
	end
end

local function remove(state: State, instance: Instance)
	local object = state.objects[instance]
	state.attempts[instance] = nil
	if object ~= nil then
		state.objects[instance] = nil
		state.removing:Fire(object, instance)
		Threads.run(destroy, object)
	end
end

function Lifetime.new(tag: string, class: any): State
	return {
		tag = tag,
		class = class,
		objects = {},
		attempts = {},
		attemptCount = 0,
		handledRemovals = {},
		connections = nil,
		added = Signal.new(),
		removing = Signal.new(),
	}
end

function Lifetime.start(state: State)
	if state.connections then
		return
	end
	state.connections = {
		CollectionService:GetInstanceAddedSignal(state.tag):Connect(function(instance)
			addIfTagged(state, instance)
		end),
		CollectionService:GetInstanceRemovedSignal(state.tag):Connect(function(instance)
			local handled = state.handledRemovals[instance]
			if handled then
				state.handledRemovals[instance] = if handled > 1 then handled - 1 else nil :: any
			else
				remove(state, instance)
			end
		end),
	}
	for _, instance in CollectionService:GetTagged(state.tag) do
		addIfTagged(state, instance)
	end
end

function Lifetime.bind(state: State, instance: Instance)
	instance:AddTag(state.tag)
	addIfTagged(state, instance)
end

function Lifetime.unbind(state: State, instance: Instance)
	-- Were its deferred event to act too, it would destroy the object of a `bind` that follows.
	if state.connections and instance:HasTag(state.tag) and instance:IsDescendantOf(game) then
		state.handledRemovals[instance] = (state.handledRemovals[instance] or 0) + 1
	end
	instance:RemoveTag(state.tag)
	remove(state, instance)
end

function Lifetime.stop(state: State)
	local connections: { RBXScriptConnection } = state.connections or {}
	state.connections = nil
	for _, connection in connections do
		connection:Disconnect()
	end
	for instance in state.attempts do
		remove(state, instance)
	end
	table.clear(state.handledRemovals)
end

return Lifetime
