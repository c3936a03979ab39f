--!strict
--[[
	A spring over CFrames: one linear spring for the position, and one for the turn that is still to make.

	That turn is a vector along its axis, as long as its angle, and may be many turns long. Each new
	target adds the short way from the last target to it, so a spring that lags a spinning target by
	over half a turn still goes forward.
]]

local Blame = require(script.Parent.Parent.Blame)
local Linear = require(script.Parent.Linear)

Blame.passOn()

local TURN = 2 * math.pi
--- A rotation by less than this has no axis to speak of.
local TINY_ANGLE = 1e-3

type State = {
	_position: any,
	--- From the target's rotation to the spring's.
	_lag: any,
	_rotation: CFrame,
}

local Methods = {}
local metatable = {}

local Rigid = {}

local function rotationOf(turn: Vector3): CFrame
	local angle = turn.Magnitude
	return if angle > 0 then CFrame.fromAxisAngle(turn / angle, angle) else CFrame.identity
end

--- Of the vectors for a rotation, which differ by whole turns, the nearest to `guess`.
local function turnOf(rotation: CFrame, guess: Vector3): Vector3
	local axis, angle = rotation:ToAxisAngle()
	if math.abs(angle) > TINY_ANGLE then
		return axis * (angle + TURN * math.round((guess:Dot(axis) - angle) / TURN))
	end
	local turns = math.round(guess.Magnitude / TURN)
	return if turns > 0 then guess.Unit * (TURN * turns) + axis * angle else axis * angle
end

function Methods.Impulse(self: State, velocity: Vector3)
	self._position:Impulse(velocity)
end

function Methods.TimeSkip(self: State, seconds: number)
	self._position:TimeSkip(seconds)
	self._lag:TimeSkip(seconds)
end

function metatable.__index(self: State, key: string): any
	local name = Linear.ALIASES[key] or key
	if name == "Position" then
		return rotationOf(self._lag.Position) * self._rotation + self._position.Position
	elseif name == "Target" then
		return self._rotation + self._position.Target
	end
	return (Methods :: any)[name] or self._position[name]
end

function metatable.__newindex(self: State, key: string, value: any)
	local name = Linear.ALIASES[key] or key
	if name ~= "Position" and name ~= "Target" then
		self._position[name] = value
		if name ~= "Velocity" then
			self._lag[name] = value
		end
		return
	elseif typeof(value) ~= "CFrame" then
		error(`this spring's {name} must be a CFrame, not {value}`, 2)
	end
	self._position[name] = value.Position
	local rotation = value.Rotation
	if name == "Position" then
		self._lag.Position = turnOf(rotation * self._rotation:Inverse(), Vector3.zero)
		return
	end
	local lag, back = self._lag.Position, self._rotation * rotation:Inverse()
	self._lag.Position = turnOf(rotationOf(lag) * back, lag + turnOf(back, Vector3.zero))
	self._rotation = rotation
end

function Rigid.new(value: CFrame, clock: () -> number): any
	local state: State = {
		_position = Linear.new(value.Position, clock),
		_lag = Linear.new(Vector3.zero, clock),
		_rotation = value.Rotation,
	}
	return setmetatable(state, metatable)
end

return Rigid
