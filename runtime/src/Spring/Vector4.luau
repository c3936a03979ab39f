--!strict
--- Four numbers that can be added and scaled, for values that Roblox gives no such arithmetic.

export type Vector4 = { number }

local Vector4 = {}

function Vector4.new(x: number, y: number, z: number, w: number): Vector4
	return setmetatable({ x, y, z, w }, Vector4) :: any
end

function Vector4.__add(a: Vector4, b: Vector4): Vector4
	return Vector4.new(a[1] + b[1], a[2] + b[2], a[3] + b[3], a[4] + b[4])
end

function Vector4.__sub(a: Vector4, b: Vector4): Vector4
	return Vector4.new(a[1] - b[1], a[2] - b[2], a[3] - b[3], a[4] - b[4])
end

function Vector4.__mul(a: Vector4, scale: number): Vector4
	return Vector4.new(a[1] * scale, a[2] * scale, a[3] * scale, a[4] * scale)
end

return Vector4
