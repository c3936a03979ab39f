--!nocheck
--- Where specs keep things on a client.

local Client = {}

--- Yields until the profile has arrived.
function Client.mirror()
	local Mirror = require(script.Parent)
	Mirror.waitForProfile()
	return Mirror.root
end

return Client
