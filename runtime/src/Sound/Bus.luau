--!strict
--- One SoundGroup, whose volume is the player's setting, lowered while another sound ducks it.

--- The seconds that ducking takes over the whole range. It comes quickly and leaves slowly.
local ATTACK, RELEASE = 0.1, 0.6

export type Bus = {
	group: SoundGroup,
	volume: number,
	--- The fraction of the volume that ducking leaves.
	level: number,
}

local Bus = {}

function Bus.new(name: string, volume: number, parent: Instance): Bus
	local group = Instance.new("SoundGroup")
	group.Name = name
	group.Volume = volume
	group.Parent = parent
	return { group = group, volume = volume, level = 1 }
end

function Bus.setVolume(bus: Bus, volume: number)
	bus.volume = volume
	bus.group.Volume = volume * bus.level
end

--- Moves its level towards `target`, and returns whether it is at full level.
function Bus.duck(bus: Bus, target: number, seconds: number): boolean
	if bus.level ~= target then
		bus.level = math.clamp(target, bus.level - seconds / ATTACK, bus.level + seconds / RELEASE)
		Bus.setVolume(bus, bus.volume)
	end
	return bus.level == 1
end

return Bus
