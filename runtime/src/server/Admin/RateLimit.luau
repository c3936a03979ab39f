--!strict
--- How fast one player may send commands: faster than anyone types, and too slowly to load a server.

local BURST = 10
local PER_SECOND = 2

local RateLimit = {}

--- Returns a function that says whether one more is allowed now.
function RateLimit.new(): () -> boolean
	local allowance, updated = BURST, os.clock()
	return function()
		local now = os.clock()
		allowance, updated = math.min(BURST, allowance + (now - updated) * PER_SECOND), now
		if allowance < 1 then
			return false
		end
		allowance -= 1
		return true
	end
end

return RateLimit
