--!strict
--- Loads each player's profile, and makes every write to it.

local ServerScriptService = game:GetService("ServerScriptService")

local Data = require(ServerScriptService.Conductor.Data)
local Migrations = require(script.Parent.Migrations)
local ProfileFields = require(script.Parent.ProfileFields)
local ProfileTemplate = require(script.Parent.ProfileTemplate)

local profiles = Data.declare({
	storeName = "PlayerData",
	useLiveDataInStudio = false,
	template = ProfileTemplate,
	fields = ProfileFields,
	migrations = Migrations,
})

local DataService = {
	InitPriority = 100,
	--- Each field's reads and writes, as in `DataService.Profile.Currency.Coins.get(player)`.
	Profile = profiles.fields :: ProfileFields.Profile,
	isLoaded = profiles.isLoaded,
	observeProfiles = profiles.observeProfiles,
	transact = profiles.transact,
	inspect = profiles.inspect,
	exportAsync = profiles.exportAsync,
	eraseAsync = profiles.eraseAsync,
	rehearse = profiles.rehearse,
}

function DataService.onInit() end

function DataService.onStart()
	-- Not in onInit: no profile may arrive before every service is ready for it.
	profiles.start()
end

return DataService
