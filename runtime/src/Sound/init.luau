--!strict
--[=[
	@class Sound

	Plays the catalogue's cues on this client. No call can come too early: what is played before
	`start` is held, and begins with the player's volumes. A story never starts it, and so is silent.
]=]

local SoundService = game:GetService("SoundService")

local Assets = require(script.Assets)
local Catalogue = require(script.Catalogue)
local Mixer = require(script.Mixer)
local Network = require(script.Parent.Network)
local Voice = require(script.Voice)

local USUAL_CROSSFADE = 1.5

export type Cue = Catalogue.Cue

export type Options = {
	--- Plays it in the world. It follows a part or an attachment, and a loop ends when that is gone.
	at: Catalogue.Place?,
}

export type Playback = {
	--- Fades over `seconds`, or else over the cue's `fadeOut`. Safe to call at any time.
	stop: (self: Playback, seconds: number?) -> (),
	--- Stops it, so that a maid can own it.
	Destroy: (self: Playback) -> (),
}

local Sound = {}

local mixer = Mixer.new(Assets.new(Assets.fetch, warn))
local isStarted = false

--- A play that a cooldown or a cap drops gives a playback that is already over.
function Sound.play(cue: Cue, options: Options?): Playback
	Catalogue.expectCue(cue)
	local voice = mixer.play(cue, if options then options.at else nil)
	local function stop(_: Playback, seconds: number?)
		if voice then
			Voice.stop(voice, seconds or cue.fadeOut)
		end
	end
	return { stop = stop, Destroy = stop }
end

--- Fades the music that is playing out, and this cue in. Nil is silence, and the same cue plays on.
function Sound.playMusic(cue: Cue?, crossfadeSeconds: number?)
	if cue ~= nil then
		Catalogue.expectCue(cue)
	end
	mixer.playMusic(cue, crossfadeSeconds or USUAL_CROSSFADE)
end

--- From 0 to 1. It applies at once to all that plays on the bus.
function Sound.setVolume(bus: string, volume: number)
	if not (type(volume) == "number" and volume >= 0 and volume <= 1) then
		error(`the volume of {bus} must be a number from 0 to 1, not {volume}`, 2)
	end
	mixer.setVolume(bus, volume)
end

--[=[
	Makes sounds audible, preloads them, and begins to play what the server sends. Every bus that the
	catalogue names must have its volume by now, so that a player who muted one never hears it.
]=]
function Sound.start(catalogue: { [string]: Cue })
	if isStarted then
		error("Sound.start was already called", 2)
	end
	local folder = Instance.new("Folder")
	folder.Name = "Buses"
	folder.Parent = SoundService
	mixer.start(catalogue, folder)
	isStarted = true

	Network.Sound.Play.On(function(name: string, position: Vector3?, anchor: Instance?)
		-- An anchor that is not streamed in arrives as nil.
		mixer.play(catalogue[name], (anchor :: any) or position)
	end)
end

return table.freeze(Sound)
