--!strict
--[=[
	@class BaseObject

	A base for classes that clean up after themselves: give things to `_maid`, and `Destroy` is done.

	```lua
	local Door = setmetatable({}, BaseObject)
	Door.__index = Door

	function Door.new(model: Instance)
		local self = setmetatable(BaseObject.new(model), Door)
		self._maid:GiveTask(model.AttributeChanged:Connect(print))
		return self
	end
	```
]=]

local Maid = require(script.Parent.Maid)

export type BaseObject<T> = {
	--- What it was made for. `Destroy` leaves that alone.
	_obj: T,
	_maid: Maid.Maid,
	Destroy: (self: BaseObject<T>) -> (),
}

local BaseObject = {}
BaseObject.__index = BaseObject

function BaseObject.new<T>(object: T): BaseObject<T>
	return setmetatable({ _obj = object, _maid = Maid.new() }, BaseObject) :: any
end

--- Safe to call twice.
function BaseObject.Destroy(self: { _maid: Maid.Maid })
	self._maid:DoCleaning()
end

return BaseObject
