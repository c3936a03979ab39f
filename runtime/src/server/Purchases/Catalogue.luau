--!strict
--- Which id a product or a pass has in this experience.

local ReplicatedStorage = game:GetService("ReplicatedStorage")

--- By the name of an environment in conductor.toml. `default` is for any other, and for Studio's own places.
export type Ids = { [string]: number }

export type Listed = { name: string, ids: Ids }

local Catalogue = {}

--- `conductor deploy` leaves a stamp. A copy of the place in another experience still has it.
local function environment(): string?
	local stamp = ReplicatedStorage:FindFirstChild("ConductorRelease")
	local isOurs = stamp and stamp:GetAttribute("UniverseId") == game.GameId
	return if stamp and isOurs then stamp:GetAttribute("Environment") :: any else nil
end

--- Adds `item` to `byId` and returns its id, unless it has none here. It raises at its caller's caller.
function Catalogue.add<T>(byId: { [number]: T }, item: T): number?
	local listed: any = item
	if type(listed) ~= "table" or type(listed.name) ~= "string" or type(listed.ids) ~= "table" then
		error('this takes a name and ids, as in { name = "CoinPack", ids = { default = 123 } }', 3)
	end
	for name, id in listed.ids do
		if type(name) ~= "string" or type(id) ~= "number" or id % 1 ~= 0 or id < 1 then
			error(`the ids of {listed.name} must be whole numbers by environment, as in \{ default = 123 }`, 3)
		end
	end
	local id = listed.ids[environment() or "default"] or listed.ids.default
	if id == nil then
		warn(`[Conductor] {listed.name} is not on sale: it has no id for "{environment() or "default"}"`)
		return nil
	elseif byId[id] then
		error(`{listed.name} has the id {id}, which is that of {(byId[id] :: any).name}`, 3)
	end
	byId[id] = item
	return id
end

return Catalogue
