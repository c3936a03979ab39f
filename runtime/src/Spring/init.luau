--!strict
--[=[
	@class Spring

	A value that follows a target. It is worked out only when it is read or written, so it needs no
	update loop and moves the same at any frame rate.

	```lua
	local zoom = Spring.new(10)
	zoom.Speed, zoom.Target = 12, 20
	camera.FieldOfView = zoom.Position -- each frame
	```
]=]

local Blame = require(script.Parent.Blame)
local Linear = require(script.Linear)
local Rigid = require(script.Rigid)

--- `V` is the type of its velocity.
export type SpringOf<T, V> = {
	Position: T,
	Velocity: V,
	Target: T,
	--- In radians a second; 1 at first. At 0 it coasts, and less than that is 0.
	Speed: number,
	--- Under 1 it overshoots, and over 1 it creeps; 1 at first. Less than 0 is 0.
	Damper: number,
	p: T,
	v: V,
	t: T,
	s: number,
	d: number,
	--- Adds to its velocity.
	Impulse: (self: SpringOf<T, V>, velocity: V) -> (),
	--- Moves it as if this much time had passed.
	TimeSkip: (self: SpringOf<T, V>, seconds: number) -> (),
}

export type Spring<T> = SpringOf<T, T>
export type CFrameSpring = SpringOf<CFrame, Vector3>

local Spring = {}

local function create(value: any, clock: (() -> number)?): any
	if clock ~= nil and type(clock) ~= "function" then
		Blame.raise(`a spring's clock must be a function that returns seconds, not a {typeof(clock)}`)
	elseif typeof(value) == "CFrame" then
		return Rigid.new(value, clock or os.clock)
	elseif not Linear.supports(value) or value ~= value then
		Blame.raise(`a spring takes a number, Vector2, Vector3, UDim2, Color3 or CFrame, not {value}`)
	end
	return Linear.new(value, clock or os.clock)
end

--- A spring at rest at `value`: a number, Vector2, Vector3, UDim2 or Color3. `clock` is `os.clock` by default.
function Spring.new<T>(value: T, clock: (() -> number)?): Spring<T>
	return create(value, clock)
end

--[=[
	A spring over CFrames, whose velocity is that of its position. It follows a target through any
	number of turns, as long as each new target is less than half a turn from the last.
]=]
function Spring.cframe(value: CFrame, clock: (() -> number)?): CFrameSpring
	return create(value, clock)
end

return Spring
