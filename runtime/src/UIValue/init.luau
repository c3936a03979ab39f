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

local Hooks = require(script.Hooks)
local Value = require(script.Value)

export type UIValue<T> = Value.UIValue<T>

return table.freeze({
	--- In a patch, removes its key. `nil` cannot, since a table never holds one.
	None = Value.None,
	new = Value.new,
	use = Hooks.use,
	useBinding = Hooks.useBinding,
	useSpring = Hooks.useSpring,
})
