--!strict
--- What a command and its arguments know of the call.

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Completion = require(ReplicatedStorage.Conductor.Console.Completion)

export type Context = {
	--- Who sent it.
	player: Player,
	role: string,
	--- Those that they may run, by name.
	commands: { Completion.Signature },
	--- Whether the user is the sender, or is known to rank below them. It may yield.
	mayTarget: (userId: number) -> boolean,
	--- Ends the command, and tells the sender why. It is no error in the game.
	refuse: (reason: string) -> never,
}

return table.freeze({})
