--!strict
--- The ways in which a component follows a UIValue.

local GuiService = game:GetService("GuiService")
local ReplicatedStorage = game:GetService("ReplicatedStorage")
local RunService = game:GetService("RunService")

local Blame = require(script.Parent.Parent.Blame)
local Maid = require(script.Parent.Parent.Maid)
local React = require(ReplicatedStorage.Vendor.React)
local Spring = require(script.Parent.Parent.Spring)
local Value = require(script.Parent.Value)

-- After this many radians, a critically damped spring has under a millionth of its way left.
local RADIANS_TO_REST = 17

local Hooks = {}

local function read<T>(source: Value.UIValue<T>): T
	if not Value.is(source) then
		Blame.raise(`this hook takes a UIValue, not a {typeof(source)}; pass the UIValue itself as the prop`)
	end
	return source:get()
end

--- `observe` calls at once, which covers a change between the render and this effect.
local function useObserver<T>(source: Value.UIValue<T>, observer: (T) -> ())
	React.useLayoutEffect(function()
		local connection = source:observe(observer)
		return function()
			connection:Disconnect()
		end
	end, { source })
end

--- A hook that returns the value, and renders the component again when it changes.
function Hooks.use<T>(source: Value.UIValue<T>): T
	local value = read(source)
	local _, remember = React.useState(function(): any
		return value
	end)
	useObserver(source, function(latest: T)
		-- React would call a value that is a function, so it gets one that returns the value.
		remember(function()
			return latest
		end)
	end)
	return value
end

--- A hook for a value that changes every frame. The binding updates properties without a render.
function Hooks.useBinding<T>(source: Value.UIValue<T>): React.Binding<T>
	local binding, update = React.useBinding(read(source))
	useObserver(source, update)
	return binding
end

--[=[
	A hook whose binding springs to each new value: a number, Vector2, Vector3, UDim2 or Color3.
	`radiansPerSecond` is its speed, and 12 by default.

	It ends exactly on the value, costs nothing at rest, and jumps for a player who has asked Roblox
	for reduced motion.
]=]
function Hooks.useSpring<T>(source: Value.UIValue<T>, radiansPerSecond: number?): React.Binding<T>
	local speed = radiansPerSecond or 12
	if speed <= 0 then
		error(`a spring's speed must be above 0, not {speed}`, 2)
	end
	local binding, update = React.useBinding(read(source))

	React.useLayoutEffect(function()
		local maid = Maid.new()
		local spring: Spring.Spring<T> = Spring.new(binding:getValue())

		local function rest(target: T)
			maid.motion = nil
			spring = Spring.new(target)
			update(target)
		end

		maid.target = source:observe(function(target: T)
			if GuiService.ReducedMotionEnabled or target == binding:getValue() then
				rest(target)
				return
			end
			spring.Speed, spring.Target = speed, target
			local restsAt = os.clock() + RADIANS_TO_REST / speed
			maid.motion = RunService.Heartbeat:Connect(function()
				if os.clock() < restsAt then
					update(spring.Position)
				else
					rest(target)
				end
			end)
		end)

		return function()
			maid:Destroy()
		end
	end, { source :: unknown, speed })

	return binding
end

return Hooks
