--!strict
--- The console's `givecoins`.

local ServerScriptService = game:GetService("ServerScriptService")

local Argument = require(ServerScriptService.Conductor.Admin.Argument)
local CoinService = require(script.Parent.CoinService)
local Command = require(ServerScriptService.Conductor.Admin.Command)

return Command.define({
	name = "givecoins",
	role = "Admin",
	summary = "Gives coins to players.",
	arguments = Argument.list(Argument.players("players"), Argument.integer("amount", 1, 1_000_000)),
	run = function(_context: Command.Context, players: { Player }, amount: number)
		local given = 0
		for _, player in players do
			if CoinService.add(player, amount) then
				given += 1
			end
		end
		return `Gave {amount} coins to {given} of {#players}.`
	end,
})
