--!strict
--- One play of a cue: its Sound, its fade and its position.

local Workspace = game:GetService("Workspace")

local Catalogue = require(script.Parent.Catalogue)

--- An effect that is this many seconds late is worse than none.
local LOADING_PATIENCE = 5

export type Voice = {
	cue: Catalogue.Cue,
	place: Catalogue.Place?,
	--- The fraction of the cue's volume that is heard, and its change in a second.
	gain: number,
	slope: number,
	age: number,
	isOver: boolean,
	--- Nil until it begins.
	sound: Sound?,
	emitter: Attachment?,
}

local Voice = {}

local random = Random.new()

function Voice.new(cue: Catalogue.Cue, place: Catalogue.Place?, fadeIn: number): Voice
	return {
		cue = cue,
		place = place,
		gain = if fadeIn > 0 then 0 else 1,
		slope = if fadeIn > 0 then 1 / fadeIn else 0,
		age = 0,
		isOver = false,
	}
end

function Voice.begin(voice: Voice, group: SoundGroup)
	local cue, place = voice.cue, voice.place
	local sound = Instance.new("Sound")
	sound.Name = cue.name
	sound.SoundId = cue.id
	sound.SoundGroup = group
	sound.Looped = cue.looped
	sound.Volume = cue.volume * voice.gain
	sound.PlaybackSpeed = cue.pitch * (1 + random:NextNumber(-1, 1) * cue.pitchVariation)
	sound.Ended:Connect(function()
		Voice.finish(voice)
	end)
	if place then
		-- Inside the part itself, the sound of a coin would be destroyed with the coin.
		local emitter = Instance.new("Attachment")
		emitter.Name = "SoundEmitter"
		emitter.Position = Catalogue.locate(place)
		emitter.Parent = Workspace.Terrain
		sound.RollOffMode = Enum.RollOffMode.InverseTapered
		sound.RollOffMinDistance = cue.range / 10
		sound.RollOffMaxDistance = cue.range
		voice.emitter = emitter
	end
	sound.Parent = voice.emitter or group :: Instance
	voice.sound = sound
	sound:Play()
end

function Voice.finish(voice: Voice)
	if voice.sound then
		voice.sound:Destroy()
	end
	if voice.emitter then
		voice.emitter:Destroy()
	end
	voice.isOver, voice.sound, voice.emitter, voice.place = true, nil, nil, nil
end

function Voice.stop(voice: Voice, fadeOut: number)
	if fadeOut > 0 and voice.sound then
		voice.slope = math.min(voice.slope, -1 / fadeOut)
	else
		Voice.finish(voice)
	end
end

local function follow(voice: Voice, emitter: Attachment, anchor: Instance)
	if anchor:IsDescendantOf(Workspace) then
		emitter.Position = Catalogue.locate(anchor :: any)
		return
	end
	voice.place = nil
	if voice.cue.looped then
		Voice.stop(voice, voice.cue.fadeOut)
	end
end

function Voice.step(voice: Voice, seconds: number)
	local sound, emitter, place = voice.sound, voice.emitter, voice.place
	if not sound then
		return
	end
	voice.age += seconds
	voice.gain = math.clamp(voice.gain + voice.slope * seconds, 0, 1)
	sound.Volume = voice.cue.volume * voice.gain
	local hasFaded = voice.slope < 0 and voice.gain == 0
	local isLate = voice.age > LOADING_PATIENCE and not (sound.IsLoaded or voice.cue.looped)
	if hasFaded or isLate or not sound:IsDescendantOf(game) then
		Voice.finish(voice)
	elseif emitter and typeof(place) == "Instance" then
		follow(voice, emitter, place)
	end
end

return Voice
