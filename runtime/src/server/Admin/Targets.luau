--!strict
--- Finds the players and users that a word names, and keeps the sender from those who do not rank below.

local Players = game:GetService("Players")
local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Context = require(script.Parent.Context)
local Words = require(ReplicatedStorage.Conductor.Console.Words)

type Context = Context.Context

export type User = {
	id: number,
	--- As it was written: a username, or `#` and the id.
	name: string,
}

local Targets = {}

local function idIn(word: string): number?
	return if #word <= 16 then tonumber(string.match(word, "^#(%d+)$") or "") else nil
end

local function withoutAt(word: string): string
	return string.match(word, "^@(.*)") or word
end

local function requireRank(context: Context, userId: number, name: string)
	if not context.mayTarget(userId) then
		context.refuse(`{name} is not known to rank below you.`)
	end
end

--- Display names are never matched, since anyone can take another's.
local function findPlayer(context: Context, word: string): Player
	if string.lower(word) == "me" then
		return context.player
	end
	local id, name = idIn(word), withoutAt(word)
	local found: { Player } = {}
	for _, player in Players:GetPlayers() do
		if player.UserId == id or string.lower(player.Name) == string.lower(name) then
			return player
		elseif name ~= "" and Words.startsWith(player.Name, name) then
			table.insert(found, player)
		end
	end
	if #found > 1 then
		context.refuse(`"{word}" could be {found[1].Name} or {found[2].Name}.`)
	end
	return found[1] or context.refuse(`No player here is called "{word}".`)
end

local function isEveryone(word: string): boolean
	return string.lower(word) == "all" or string.lower(word) == "others"
end

function Targets.player(context: Context, word: string): Player
	if isEveryone(word) then
		context.refuse("Name one player.")
	end
	local player = findPlayer(context, word)
	requireRank(context, player.UserId, player.Name)
	return if player.Parent then player else context.refuse(`{player.Name} has left.`)
end

--- `all` and `others` pass over those who may not be targeted, where naming one of them is refused.
function Targets.players(context: Context, word: string): { Player }
	local chosen: { Player } = {}
	if isEveryone(word) then
		for _, player in Players:GetPlayers() do
			local isLeftOut = player == context.player and string.lower(word) == "others"
			if not isLeftOut and context.mayTarget(player.UserId) then
				table.insert(chosen, player)
			end
		end
	else
		for _, name in string.split(word, ",") do
			table.insert(chosen, Targets.player(context, name))
		end
	end
	-- Some may have left during the lookups.
	local present: { Player } = {}
	for _, player in chosen do
		if player.Parent and not table.find(present, player) then
			table.insert(present, player)
		end
	end
	return if #present > 0 then present else context.refuse("There is nobody here whom you may target.")
end

local function findUserId(context: Context, name: string): number
	for _, player in Players:GetPlayers() do
		if string.lower(player.Name) == string.lower(name) then
			return player.UserId
		end
	end
	local succeeded, id = pcall(Players.GetUserIdFromNameAsync, Players, name)
	return if succeeded then id else context.refuse(`Roblox found no user called "{name}".`)
end

--- It takes whole names only: "bob", who has left, must never turn into "bobby", who is here.
function Targets.user(context: Context, word: string): User
	if string.lower(word) == "me" then
		return { id = context.player.UserId, name = context.player.Name }
	elseif isEveryone(word) or not (idIn(word) or string.match(word, "^@?[%w_]+$")) then
		context.refuse("Give one whole username, or # and a user id.")
	end
	local name = withoutAt(word)
	local id = idIn(word) or findUserId(context, name)
	requireRank(context, id, name)
	return { id = id, name = name }
end

return Targets
