--!strict
--[=[
	@class Catalogue

	Declares a game's sounds, in a module that both sides require. A sound is played by handing over
	its cue, so a misspelt one is a type error.

	```lua
	return Catalogue.new({
		Coin = Catalogue.cue({ id = "rbxassetid://1", bus = "Effects", pitchVariation = 0.1 }),
	})
	```
]=]

export type Definition = {
	--- As `Sound.SoundId` takes it.
	id: string,
	--- The volume setting that it follows.
	bus: string,
	--- From 0 to 10. The default is 0.5, as in Roblox.
	volume: number?,
	--- The playback speed, 1 by default.
	pitch: number?,
	--- Each play is up to this fraction higher or lower.
	pitchVariation: number?,
	looped: boolean?,
	--- How many may play at once. One more replaces the oldest. The default is 4, or 64 if it loops.
	voices: number?,
	--- A play that comes within this many seconds of the last is dropped.
	cooldown: number?,
	--- In seconds. `fadeOut` applies when it is stopped.
	fadeIn: number?,
	fadeOut: number?,
	--- While it plays, each of these buses is lowered to that fraction of its volume.
	ducks: { [string]: number }?,
	--- How many studs away it can be heard when it is played at a position. The default is 100.
	range: number?,
	--- False leaves it to load when it is first played.
	preload: boolean?,
}

export type Cue = {
	--- Its key in the catalogue.
	name: string,
	id: string,
	bus: string,
	volume: number,
	pitch: number,
	pitchVariation: number,
	looped: boolean,
	voices: number,
	cooldown: number,
	fadeIn: number,
	fadeOut: number,
	ducks: { [string]: number },
	range: number,
	preload: boolean,
}

export type Place = Vector3 | BasePart | Attachment

local MOST_VOICES = 64

--- Each number's default, least and greatest value.
local NUMBERS: { [string]: { number } } = {
	volume = { 0.5, 0, 10 },
	pitch = { 1, 0.05, 20 },
	pitchVariation = { 0, 0, 0.9 },
	voices = { 4, 1, MOST_VOICES },
	cooldown = { 0, 0, 3600 },
	fadeIn = { 0, 0, 60 },
	fadeOut = { 0, 0, 60 },
	range = { 100, 1, 100000 },
}
local OTHER_TYPES = { id = "string", bus = "string", looped = "boolean", ducks = "table", preload = "boolean" }

local Catalogue = {}

--- How many sounds play at once, of all cues together.
--- @private
Catalogue.MOST_VOICES = MOST_VOICES

--- Each cue, and whether a catalogue has named it.
local isListed: { [unknown]: boolean } = setmetatable({}, { __mode = "k" }) :: any

local hasCatalogue = false

local function isWithin(value: unknown, least: number, greatest: number): boolean
	return type(value) == "number" and value >= least and value <= greatest
end

local function findFault(definition: Definition): string?
	if definition.id == nil or definition.bus == nil then
		return "a cue needs an `id` and a `bus`"
	end
	for key, value in definition :: any do
		local bounds, expected = NUMBERS[key], (OTHER_TYPES :: any)[key]
		if bounds and not isWithin(value, bounds[2], bounds[3]) then
			return `a cue's {key} must be a number from {bounds[2]} to {bounds[3]}`
		elseif not bounds and type(value) ~= expected then
			return if expected then `a cue's {key} must be a {expected}` else `a cue has no option called {key}`
		end
	end
	for bus, fraction in definition.ducks or {} :: { [string]: number } do
		if not isWithin(fraction, 0, 1) then
			return `a cue must duck {bus} to a fraction from 0 to 1`
		end
	end
	return nil
end

--- Raises for an option that is unknown or out of range.
function Catalogue.cue(definition: Definition): Cue
	local fault = findFault(definition)
	if fault then
		error(fault, 2)
	end
	local cue: any = table.clone(definition)
	cue.voices = cue.voices or (if cue.looped then MOST_VOICES else nil)
	for key, bounds in NUMBERS do
		cue[key] = cue[key] or bounds[1]
	end
	cue.looped = cue.looped == true
	cue.preload = cue.preload ~= false
	cue.ducks = table.freeze(table.clone(cue.ducks or {}))
	isListed[cue] = false
	return cue
end

--- Names each cue after its key, and freezes them all. A game has one, so that a name means one sound.
function Catalogue.new<Cues>(cues: Cues): Cues
	if hasCatalogue then
		error("the game already has a catalogue; add these cues to it", 2)
	end
	hasCatalogue = true
	for name, cue in cues :: any do
		if isListed[cue] ~= false then
			error(`{name} needs a cue of its own, made by Catalogue.cue`, 2)
		end
		cue.name = name
		isListed[table.freeze(cue)] = true
	end
	return table.freeze(cues :: any) :: any
end

--- Raises at the line that called the function which calls this.
--- @private
function Catalogue.expectCue(cue: Cue)
	if not isListed[cue] then
		error(`expected a cue from the catalogue, such as Sounds.Click, but got {typeof(cue)}`, 3)
	end
end

--- Where a place is now, in the world.
--- @private
function Catalogue.locate(place: Place): Vector3
	if typeof(place) == "Vector3" then
		return place
	end
	local instance = place :: Instance
	return if instance:IsA("Attachment") then instance.WorldPosition else (instance :: BasePart).Position
end

return table.freeze(Catalogue)
