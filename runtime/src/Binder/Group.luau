--!strict
--- Several binders whose classes can do the same thing, such as everything that can be damaged.

local Blame = require(script.Parent.Parent.Blame)

export type Group<T> = {
	--- Raises an error if the binder's class lacks one of the group's methods.
	Add: (self: Group<T>, binder: any) -> (),
	--- The instance's object in the first binder that has one.
	Get: (self: Group<T>, instance: Instance) -> T?,
	GetAll: (self: Group<T>) -> { T },
	--- The object of the nearest ancestor that any of the binders has one for.
	FindFirstAncestor: (self: Group<T>, instance: Instance) -> T?,
}

type State = { _binders: { any }, _methods: { string } }

local Methods = {}
Methods.__index = Methods

local Group = {}

function Methods.Add(self: State, binder: any)
	for _, method in self._methods do
		if type(binder:GetClass()[method]) ~= "function" then
			Blame.raise(`the class bound to the tag "{binder:GetTag()}" has no {method}, which this group needs`)
		end
	end
	if not table.find(self._binders, binder) then
		table.insert(self._binders, binder)
	end
end

function Methods.Get(self: State, instance: Instance): any
	for _, binder in self._binders do
		local object = binder:Get(instance)
		if object ~= nil then
			return object
		end
	end
	return nil
end

function Methods.GetAll(self: State): { any }
	local all = {}
	for _, binder in self._binders do
		local objects = binder:GetAll()
		table.move(objects, 1, #objects, #all + 1, all)
	end
	return all
end

--- Works on anything with `Get`, so binders use it too.
function Group.findFirstAncestor(self: any, instance: Instance): any
	local ancestor = instance.Parent
	while ancestor do
		local object = self:Get(ancestor)
		if object ~= nil then
			return object
		end
		ancestor = ancestor.Parent
	end
	return nil
end

Methods.FindFirstAncestor = Group.findFirstAncestor

--- A group of `binders`, each of whose classes must have all of `methods`.
function Group.new<T>(binders: { any }, methods: { string }?): Group<T>
	local self: State = { _binders = {}, _methods = table.clone(methods or {}) }
	for _, binder in binders do
		Methods.Add(self, binder)
	end
	return setmetatable(self, Methods) :: any
end

return Group
