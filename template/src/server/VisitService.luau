--!strict
--- Keeps track of how long each player has been in this server.

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Conductor = require(ReplicatedStorage.Conductor)

local VisitService = {}

local arrivals: { [Player]: number } = {}

--- How long the player has been here, or nil once they have left.
function VisitService.getSeconds(player: Player): number?
	local arrival = arrivals[player]
	return if arrival then os.clock() - arrival else nil
end

function VisitService.onInit()
	-- Unlike PlayerAdded, this also covers players who joined while the server was starting.
	Conductor.observePlayers(function(player)
		arrivals[player] = os.clock()

		return function()
			print(`{player.Name} left after {math.round(VisitService.getSeconds(player) or 0)} seconds`)
			arrivals[player] = nil
		end
	end)
end

function VisitService.onStart()
	print("The server is ready")
end

return VisitService
