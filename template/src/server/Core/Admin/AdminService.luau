--!strict
--- Says who has each role in the admin console, and logs what they run.

local ServerScriptService = game:GetService("ServerScriptService")

local Admin = require(ServerScriptService.Conductor.Admin)

-- Highest first. Each may run the commands of those after it, and the game's owner is above them all.
-- A group is written { id = 1234, minRank = 200 }.
local ROLES: { Admin.Role } = {
	{ name = "Admin", userIds = {}, groups = {} },
	{ name = "Moderator", userIds = {}, groups = {} },
}

local AdminService = {}

function AdminService.onInit()
	-- This lasts as long as the server. Send entries to a store or a webhook to keep them.
	Admin.Audited:Connect(function(entry)
		print(`[Admin] {entry.name} ({entry.userId}), {entry.outcome}: {entry.line}`)
	end)
end

function AdminService.onStart()
	Admin.start(ROLES)
end

return AdminService
