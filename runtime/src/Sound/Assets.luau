--!strict
--- Loads each sound's asset once, and remembers those that Roblox could not find.

local ContentProvider = game:GetService("ContentProvider")

local Catalogue = require(script.Parent.Catalogue)

export type Assets = {
	--- Does not yield.
	request: (cue: Catalogue.Cue) -> (),
	isMissing: (cue: Catalogue.Cue) -> boolean,
}

local Assets = {}

--- Yields, and returns whether the asset may exist. A download that timed out may yet succeed.
function Assets.fetch(sound: Sound): boolean
	local exists = true
	ContentProvider:PreloadAsync({ sound }, function(_: string, status: Enum.AssetFetchStatus)
		exists = status ~= Enum.AssetFetchStatus.Failure
	end)
	return exists
end

function Assets.new(fetch: (Sound) -> boolean, complain: (string) -> ()): Assets
	-- Roblox may unload an asset that no Sound uses.
	local holders: { [string]: Sound } = {}
	local missing: { [string]: boolean } = {}

	local function request(cue: Catalogue.Cue)
		if holders[cue.id] then
			return
		end
		local holder = Instance.new("Sound")
		holder.SoundId = cue.id
		holders[cue.id] = holder
		task.spawn(function()
			if not fetch(holder) then
				missing[cue.id] = true
				complain(
					`[Conductor] The sound {cue.name} stays silent: {cue.id} is missing, or not shared with this game`
				)
			end
		end)
	end

	local function isMissing(cue: Catalogue.Cue): boolean
		return missing[cue.id] == true
	end

	return { request = request, isMissing = isMissing }
end

return Assets
