--!strict
--- Works out where a user stands. Nothing is remembered, so a demotion counts as soon as Roblox tells.

local OWNER = "Owner"

export type Role = {
	name: string,
	userIds: { number }?,
	--- A member of any of these, with at least that rank, has the role.
	groups: { { id: number, minRank: number } }?,
}

--- Both may yield or raise.
export type Directory = {
	isOwner: (userId: number) -> boolean,
	--- 0 for one who is not a member.
	rankInGroup: (userId: number, groupId: number) -> number,
}

export type Standing = {
	--- The highest role that they are known to have, and its rank. With no role, the rank is 0.
	role: string?,
	rank: number,
	--- The highest rank that they may have. It is above `rank` only when a lookup failed.
	ceiling: number,
}

export type Roles = {
	--- Highest first.
	names: { string },
	--- Nil for a name that no role has.
	rankOf: (role: string) -> number?,
	--- May yield.
	standingOf: (userId: number) -> Standing,
}

local Roles = {}

local function findFault(role: Role, names: { string }): string?
	if type(role.name) ~= "string" then
		return "each role needs a name"
	elseif table.find(names, role.name) then
		return `there is already a role called {role.name}`
	end
	for key in role :: any do
		if key ~= "name" and key ~= "userIds" and key ~= "groups" then
			return `the role {role.name} has an unknown option, {key}`
		end
	end
	for _, userId in role.userIds or {} :: { number } do
		if type(userId) ~= "number" then
			return `the user ids of {role.name} must be numbers`
		end
	end
	for _, group in role.groups or {} :: any do
		-- Everyone in the world has rank 0.
		if not (type(group.id) == "number" and type(group.minRank) == "number" and group.minRank >= 1) then
			return `each group of {role.name} needs an id, and a minRank of at least 1`
		end
	end
	return nil
end

--- `roles` is in order, highest first. The game's owner is above them all. Raises two levels up.
function Roles.new(roles: { Role }, directory: Directory): Roles
	local names = { OWNER }
	for _, role in roles do
		local fault = findFault(role, names)
		if fault then
			error(fault, 3)
		end
		table.insert(names, role.name)
	end

	local function rankOf(name: string): number?
		local index = table.find(names, name)
		return if index then #names + 1 - index else nil
	end

	local function standingOf(userId: number): Standing
		local ceiling = 0
		-- A group that several roles name is looked up once. False stands for a lookup that failed.
		local groupRanks: { [number]: number | false } = {}

		local function holds(role: Role, rank: number): boolean
			if role.userIds and table.find(role.userIds, userId) then
				return true
			end
			for _, group in role.groups or {} :: any do
				if groupRanks[group.id] == nil then
					local succeeded, found = pcall(directory.rankInGroup, userId, group.id)
					groupRanks[group.id] = if succeeded then found else false
				end
				local groupRank = groupRanks[group.id]
				if not groupRank then
					ceiling = math.max(ceiling, rank)
				elseif groupRank >= group.minRank then
					return true
				end
			end
			return false
		end

		local succeeded, isOwner = pcall(directory.isOwner, userId)
		if not succeeded then
			ceiling = #names
		elseif isOwner then
			return { role = OWNER, rank = #names, ceiling = #names }
		end
		for index, role in roles do
			local rank = #names - index
			if holds(role, rank) then
				return { role = role.name, rank = rank, ceiling = math.max(ceiling, rank) }
			end
		end
		return { role = nil, rank = 0, ceiling = ceiling }
	end

	return { names = names, rankOf = rankOf, standingOf = standingOf }
end

return Roles
