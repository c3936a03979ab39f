--!strict
--- Asks Roblox who owns the game, and what rank a user has in a group.

local GroupService = game:GetService("GroupService")
local RunService = game:GetService("RunService")

--- Roblox caches ranks, and promises nothing of the kind for a group's owner.
local OWNER_CACHE_SECONDS = 60

local Directory = {}

local groupOwner: number? = nil
local groupOwnerExpiry = -math.huge

function Directory.isOwner(userId: number): boolean
	if game.CreatorId == 0 then
		-- A place that was never published belongs to whoever has it open.
		return RunService:IsStudio()
	elseif game.CreatorType == Enum.CreatorType.User then
		return userId == game.CreatorId
	end
	if os.clock() >= groupOwnerExpiry then
		local owner = GroupService:GetGroupInfoAsync(game.CreatorId).Owner
		groupOwner = if owner then owner.Id else nil
		groupOwnerExpiry = os.clock() + OWNER_CACHE_SECONDS
	end
	return userId == groupOwner
end

function Directory.rankInGroup(userId: number, groupId: number): number
	-- The players of a test server in Studio have negative ids, and no account.
	if userId <= 0 then
		return 0
	end
	local membership: any = GroupService:GetRolesInGroupAsync(userId, groupId)
	-- The list leaves out the base role, which every member has.
	local highest = if membership.IsMember then 1 else 0
	for _, role in membership.Roles do
		highest = math.max(highest, role.Rank)
	end
	return highest
end

return Directory
