--!strict
--- One player's stay: loads the profile, removes a player who cannot have it, and lets it go at the end.

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Layout = require(script.Parent.Layout)
local Sessions = require(script.Parent.Sessions)
local Storage = require(script.Parent.Storage)
local Threads = require(ReplicatedStorage.Conductor.Threads)

local MESSAGES = {
	unavailable = "Your saved data could not be loaded. It is safe: please rejoin in a few minutes.",
	newer = "This server is out of date for your saved data. It is safe: please rejoin.",
	unreadable = "Your saved data could not be opened. It has not been changed: please tell the game's makers.",
	taken = "Your saved data is no longer open on this server. Please rejoin.",
}

local Visit = {}

--- Returns what to call when the player leaves.
function Visit.begin(player: Player, storage: Storage.Storage, layout: Layout.Layout, timeout: number): () -> ()
	local isOver = false

	local function turnAway(message: string)
		if not isOver and not Storage.isClosing() then
			isOver = true
			player:Kick(message)
		end
	end

	local function reject(fault: string?)
		Threads.report(`[Conductor] The profile of user {player.UserId} was left as it is: {fault}`)
		turnAway(MESSAGES.unreadable)
	end

	-- A timer of its own, since a call to the store may never return.
	local timer = task.delay(timeout, turnAway, MESSAGES.unavailable)

	task.spawn(function()
		local profile, refusal = storage.open(player.UserId, function()
			return not isOver
		end)
		Threads.cancel(timer)
		if refusal == "foreign" then
			return reject("its key holds something that ProfileStore did not write")
		elseif profile == nil then
			return turnAway(if refusal == "newer" then MESSAGES.newer else MESSAGES.unavailable)
		end
		local data, fault = layout.upgrade(profile.Data)
		if fault then
			profile:EndSession()
			return reject(fault)
		end
		profile.Data = data
		profile:AddUserId(player.UserId)
		Sessions.begin(player, profile, layout, function()
			turnAway(MESSAGES.taken)
		end)
	end)

	return function()
		isOver = true
		Threads.cancel(timer)
		local session = Sessions.byPlayer[player]
		if session then
			-- Deferred, so that what other listeners of PlayerRemoving write is saved too.
			task.defer(session.profile.EndSession, session.profile)
		end
	end
end

return Visit
