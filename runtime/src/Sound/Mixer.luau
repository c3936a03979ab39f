--!strict
--- Decides what plays: caps, cooldowns, ducking and the one piece of music.

local RunService = game:GetService("RunService")

local Assets = require(script.Parent.Assets)
local Bus = require(script.Parent.Bus)
local Catalogue = require(script.Parent.Catalogue)
local Voice = require(script.Parent.Voice)

type Cue = Catalogue.Cue
type Voice = Voice.Voice

export type Mixer = {
	--- Nil when the play is dropped.
	play: (cue: Cue, place: Catalogue.Place?) -> Voice?,
	playMusic: (cue: Cue?, crossfade: number) -> (),
	setVolume: (bus: string, volume: number) -> (),
	--- Until this is called the mixer makes no instance, and holds what it is asked to play.
	start: (cues: { [string]: Cue }, parent: Instance) -> (),
}

local Mixer = {}

function Mixer.new(assets: Assets.Assets): Mixer
	--- Oldest first.
	local voices: { Voice } = {}
	local music: Voice? = nil
	local lastPlays: { [Cue]: number } = {}
	local volumes: { [string]: number } = {}
	local buses: { [string]: Bus.Bus } = {}
	local isStarted = false
	local stepping: RBXScriptConnection? = nil

	local function sweep()
		for index = #voices, 1, -1 do
			if voices[index].isOver then
				table.remove(voices, index)
			end
		end
	end

	local function step(seconds: number)
		local levels: { [string]: number } = {}
		for _, voice in voices do
			if assets.isMissing(voice.cue) then
				Voice.finish(voice)
			end
			Voice.step(voice, seconds)
			for bus, level in voice.cue.ducks do
				levels[bus] = math.min(levels[bus] or 1, level)
			end
		end
		sweep()
		local isIdle = #voices == 0
		for name, bus in buses do
			isIdle = Bus.duck(bus, levels[name] or 1, seconds) and isIdle
		end
		if isIdle and stepping then
			stepping:Disconnect()
			stepping = nil
		end
	end

	local function begin(voice: Voice)
		assets.request(voice.cue)
		Voice.begin(voice, buses[voice.cue.bus].group)
		stepping = stepping or RunService.Heartbeat:Connect(step)
	end

	--- Ends the voice that a new one of this cue would replace. False if there is none to spare.
	local function makeRoom(cue: Cue): boolean
		sweep()
		local own: { Voice } = {}
		local oldestEffect: Voice? = nil
		for _, voice in voices do
			if voice.cue == cue then
				table.insert(own, voice)
			end
			if not (oldestEffect or voice.cue.looped or voice == music) then
				oldestEffect = voice
			end
		end
		if #own < cue.voices and #voices < Catalogue.MOST_VOICES then
			return true
		end
		local replaced = if #own >= cue.voices then own[1] else oldestEffect
		if replaced then
			Voice.finish(replaced)
		end
		return replaced ~= nil
	end

	local function add(cue: Cue, place: Catalogue.Place?, fadeIn: number): Voice
		local voice = Voice.new(cue, place, fadeIn)
		table.insert(voices, voice)
		if isStarted then
			begin(voice)
		end
		return voice
	end

	local function play(cue: Cue, place: Catalogue.Place?): Voice?
		local isCooling = os.clock() - (lastPlays[cue] or -math.huge) < cue.cooldown
		if isCooling or assets.isMissing(cue) or not makeRoom(cue) then
			return nil
		end
		lastPlays[cue] = os.clock()
		return add(cue, place, cue.fadeIn)
	end

	local function playMusic(cue: Cue?, crossfade: number)
		if music and music.cue == cue and not music.isOver then
			return
		end
		if music then
			Voice.stop(music, crossfade)
		end
		music = nil
		if cue and not assets.isMissing(cue) then
			-- Music plays even when every voice is taken by a loop.
			makeRoom(cue)
			music = add(cue, nil, crossfade)
		end
	end

	local function setVolume(name: string, volume: number)
		volumes[name] = volume
		if buses[name] then
			Bus.setVolume(buses[name], volume)
		end
	end

	local function start(cues: { [string]: Cue }, parent: Instance)
		for cueName, cue in cues do
			local used = table.clone(cue.ducks)
			used[cue.bus] = 1
			for name in used do
				if not volumes[name] then
					error(`the sound {cueName} names the bus {name}, which Sound.setVolume has not been given`, 3)
				end
			end
		end
		for name, volume in volumes do
			buses[name] = Bus.new(name, volume, parent)
		end
		isStarted = true
		for _, cue in cues do
			if cue.preload then
				assets.request(cue)
			end
		end
		sweep()
		for _, voice in voices do
			begin(voice)
		end
	end

	return { play = play, playMusic = playMusic, setVolume = setVolume, start = start }
end

return Mixer
