--!strict
--[=[
	@class Binder

	Builds `class.new(instance)` for each instance in the game that has a tag, and calls the object's
	`Destroy` when the tag goes, or the instance leaves the game or streams out.

	A constructor may yield, and one that throws is reported and stops nothing. A module in a boarded
	folder that returns a binder is started by the orchestrator.
]=]

local Group = require(script.Group)
local Lifetime = require(script.Lifetime)
local Promise = require(script.Parent.Promise)
local Signal = require(script.Parent.Signal)

local NOBODY: { [Promise.AnyPromise]: (any) -> () } = table.freeze({})

export type Group<T> = Group.Group<T>

export type Binder<T> = {
	--- Builds objects for what is tagged now, and from now on. Safe to call twice.
	Start: (self: Binder<T>) -> (),
	GetTag: (self: Binder<T>) -> string,
	GetClass: (self: Binder<T>) -> any,
	--- Nil until the constructor has returned, and from the moment that the object is being removed.
	Get: (self: Binder<T>, instance: Instance) -> T?,
	--- In no particular order.
	GetAll: (self: Binder<T>) -> { T },
	--- Adds the tag. Returns the object, unless the constructor yields or the instance is not in the game.
	Bind: (self: Binder<T>, instance: Instance) -> T?,
	--- Removes the tag, and destroys the object at once.
	Unbind: (self: Binder<T>, instance: Instance) -> (),
	--- Resolves with the instance's object when there is one. Destroying the binder cancels it.
	Promise: (self: Binder<T>, instance: Instance) -> Promise.Promise<T>,
	GetClassAddedSignal: (self: Binder<T>) -> Signal.Signal<T, Instance>,
	--- Fires just before an object's `Destroy`.
	GetClassRemovingSignal: (self: Binder<T>) -> Signal.Signal<T, Instance>,
	--- The object of the nearest ancestor that has one.
	FindFirstAncestor: (self: Binder<T>, instance: Instance) -> T?,
	GetChildren: (self: Binder<T>, parent: Instance) -> { T },
	GetDescendants: (self: Binder<T>, ancestor: Instance) -> { T },
	--- Destroys every object, and stops. Tags stay as they are.
	Destroy: (self: Binder<T>) -> (),
}

type State = {
	--- By this the orchestrator knows a binder.
	_isBinder: boolean,
	_lifetime: Lifetime.State,
	--- The pending promises of each instance's object, with the function that resolves each.
	_waiting: { [Instance]: { [Promise.AnyPromise]: (any) -> () } },
	_waking: Signal.Connection?,
}

local Methods = {}
Methods.__index = Methods

local Binder = {}

function Methods.Start(self: State)
	Lifetime.start(self._lifetime)
end

function Methods.GetTag(self: State): string
	return self._lifetime.tag
end

function Methods.GetClass(self: State): any
	return self._lifetime.class
end

function Methods.Get(self: State, instance: Instance): any
	return self._lifetime.objects[instance]
end

function Methods.GetAll(self: State): { any }
	local all = {}
	for _, object in self._lifetime.objects do
		table.insert(all, object)
	end
	return all
end

function Methods.Bind(self: State, instance: Instance): any
	Lifetime.bind(self._lifetime, instance)
	return self._lifetime.objects[instance]
end

function Methods.Unbind(self: State, instance: Instance)
	Lifetime.unbind(self._lifetime, instance)
end

function Methods.Promise(self: State, instance: Instance): Promise.AnyPromise
	local object = self._lifetime.objects[instance]
	if object ~= nil then
		return Promise.resolve(object)
	end
	self._waking = self._waking
		or self._lifetime.added:Connect(function(added: any, owner: Instance)
			local woken = self._waiting[owner] or NOBODY
			self._waiting[owner] = nil
			for _, resolve in woken do
				resolve(added)
			end
		end)
	local waiting = self._waiting[instance] or {}
	self._waiting[instance] = waiting
	local promise: Promise.AnyPromise
	local wake
	promise = Promise.new(function(resolve, _, onCancel)
		wake = resolve
		onCancel(function()
			waiting[promise] = nil
			if next(waiting) == nil and self._waiting[instance] == waiting then
				self._waiting[instance] = nil
			end
		end)
	end)
	waiting[promise] = wake
	return promise
end

function Methods.GetClassAddedSignal(self: State): Signal.Signal<any, Instance>
	return self._lifetime.added
end

function Methods.GetClassRemovingSignal(self: State): Signal.Signal<any, Instance>
	return self._lifetime.removing
end

Methods.FindFirstAncestor = Group.findFirstAncestor

local function objectsOf(self: State, instances: { Instance }): { any }
	local found = {}
	for _, instance in instances do
		local object = self._lifetime.objects[instance]
		if object ~= nil then
			table.insert(found, object)
		end
	end
	return found
end

function Methods.GetChildren(self: State, parent: Instance): { any }
	return objectsOf(self, parent:GetChildren())
end

function Methods.GetDescendants(self: State, ancestor: Instance): { any }
	return objectsOf(self, ancestor:GetDescendants())
end

function Methods.Destroy(self: State)
	Lifetime.stop(self._lifetime)
	self._lifetime.added:Destroy()
	self._lifetime.removing:Destroy()
	local abandoned = self._waiting
	self._waiting, self._waking = {}, nil
	for _, waiting in abandoned do
		for promise in waiting do
			promise:cancel()
		end
	end
end

--- `class.new` must return an object that has `Destroy`.
function Binder.new<T>(tag: string, class: { new: (instance: any) -> T }): Binder<T>
	if type(tag) ~= "string" or type(class) ~= "table" or type(class.new) ~= "function" then
		error("Binder.new takes a tag, and a class that has `new`", 2)
	end
	return setmetatable({ _isBinder = true, _lifetime = Lifetime.new(tag, class), _waiting = {} }, Methods) :: any
end

Binder.group = Group.new

--[=[
	Resolves with the child called `name`, as soon as there is one: a model's parts and remotes may
	arrive after the model does. Rejects if `parent` is destroyed first. Give it to a maid.
]=]
function Binder.promiseChild(parent: Instance, name: string): Promise.Promise<Instance>
	local child = parent:FindFirstChild(name)
	if child then
		return Promise.resolve(child)
	end
	local arrival = Promise.fromEvent(parent.ChildAdded, function(added: Instance)
		return added.Name == name
	end)
	local loss = Promise.fromEvent(parent.Destroying):andThen(function()
		return Promise.reject(`{parent.Name} was destroyed before it had a child called {name}`)
	end)
	return Promise.race({ arrival, loss }) :: any
end

return Binder
