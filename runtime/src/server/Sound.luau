--!strict
--[=[
	@class ServerSound

	Has clients play the catalogue's cues, each with their own volumes. A client that is still loading
	plays it once it is ready.
]=]

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Blame = require(ReplicatedStorage.Conductor.Blame)
local Catalogue = require(ReplicatedStorage.Conductor.Sound.Catalogue)
local Network = require(script.Parent.Network)

export type Options = {
	--- Plays it in the world. It follows a part or an attachment on clients that have it.
	at: Catalogue.Place?,
}

local Sound = {}

local function describe(cue: Catalogue.Cue, options: Options?): (string, Vector3?, Instance?)
	if cue.looped then
		Blame.raise(`{cue.name} loops, and the server could not stop it; play it from a controller`)
	end
	local place = options and options.at
	if not place then
		return cue.name, nil, nil
	end
	return cue.name, Catalogue.locate(place), if typeof(place) == "Instance" then place else nil
end

--- Raises for a cue that loops.
function Sound.playFor(player: Player, cue: Catalogue.Cue, options: Options?)
	Catalogue.expectCue(cue)
	Network.Sound.Play.Fire(player, describe(cue, options))
end

--- Raises for a cue that loops.
function Sound.playForAll(cue: Catalogue.Cue, options: Options?)
	Catalogue.expectCue(cue)
	Network.Sound.Play.FireAll(describe(cue, options))
end

return table.freeze(Sound)
