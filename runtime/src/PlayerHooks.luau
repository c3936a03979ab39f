--!strict
--- Runs hooks once for each player, whether they joined before the boot ended or after.

export type Hook = (player: Player) -> ...(() -> ())?

export type PlayerHooks = {
	add: (hook: Hook) -> () -> (),
	--- Ends the wait for the boot.
	open: () -> (),
}

--- One player's stay, as one hook sees it.
type Visit = { cleanUp: (() -> ())? }

local PlayerHooks = {}

--- Returns the functions that begin and stop the hook.
local function observe(players: Players, hook: Hook): (() -> (), () -> ())
	local visits: { [Player]: Visit } = {}
	local connections: { RBXScriptConnection } = {}
	local isStopped = false

	local function arrive(player: Player)
		-- A deferred PlayerAdded can come after the player was listed, or after they have left.
		if isStopped or visits[player] or player.Parent ~= players then
			return
		end
		local visit: Visit = {}
		visits[player] = visit
		local cleanUp = hook(player)
		if type(cleanUp) ~= "function" then
			return
		elseif visits[player] == visit then
			visit.cleanUp = cleanUp
		else
			cleanUp()
		end
	end

	local function leave(player: Player)
		local visit = visits[player]
		visits[player] = nil
		if visit and visit.cleanUp then
			task.spawn(visit.cleanUp)
		end
	end

	local function begin()
		if isStopped then
			return
		end
		connections = { players.PlayerAdded:Connect(arrive), players.PlayerRemoving:Connect(leave) }
		for _, player in players:GetPlayers() do
			task.spawn(arrive, player)
		end
	end

	local function stop()
		isStopped = true
		for _, connection in connections do
			connection:Disconnect()
		end
		for player in visits do
			leave(player)
		end
	end

	return begin, stop
end

function PlayerHooks.new(players: Players): PlayerHooks
	local waiting: { () -> () } = {}
	local isOpen = false

	local function add(hook: Hook): () -> ()
		local begin, stop = observe(players, hook)
		if isOpen then
			begin()
		else
			table.insert(waiting, begin)
		end
		return stop
	end

	local function open()
		isOpen = true
		for _, begin in waiting do
			begin()
		end
		table.clear(waiting)
	end

	return { add = add, open = open }
end

return PlayerHooks
