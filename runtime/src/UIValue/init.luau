--!strict
--[=[
	@class UIValue

	Where a controller and a component meet. The controller makes one, changes it and passes it as a
	prop, and the component follows it with one of the three hooks.

	```lua
	local shop = UIValue.new({ isOpen = false }) -- in the controller
	shop:patch({ isOpen = true })

	local shop = UIValue.use(props.shop) -- in the component
	```

	Each table that it is given is frozen, with all tables inside it. A change made in place would
	draw nothing, so it is an error at the line that tries.
]=]

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Hooks = require(script.Hooks)
local React = require(ReplicatedStorage.Vendor.React)
local Value = require(script.Value)

export type UIValue<T> = Value.UIValue<T>

local UIValue = {}

--- In a patch, removes its key. `nil` cannot, since a table never holds one.
UIValue.None = Value.None

--- `value` is plain data: it holds no table with a metatable, apart from other UIValues.
function UIValue.new<T>(value: T): UIValue<T>
	return Value.new(value)
end

--- A hook that returns the value, and renders the component again when it changes.
function UIValue.use<T>(source: UIValue<T>): T
	return Hooks.use(source)
end

--- A hook for a value that changes every frame. The binding updates properties without a render.
function UIValue.useBinding<T>(source: UIValue<T>): React.Binding<T>
	return Hooks.useBinding(source)
end

--[=[
	A hook whose binding springs to each new value: a number, Vector2, Vector3, UDim2 or Color3.
	`speed` is in radians a second, and 12 by default.

	It ends exactly on the value, costs nothing at rest, and jumps for a player who has asked Roblox
	for reduced motion.
]=]
function UIValue.useSpring<T>(source: UIValue<T>, speed: number?): React.Binding<T>
	if speed and not (speed > 0) then
		error(`a spring's speed must be above 0, not {speed}`, 2)
	end
	return Hooks.useSpring(source, speed or 12)
end

return table.freeze(UIValue)
