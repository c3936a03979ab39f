--!strict
--- Takes and gives up profiles through ProfileStore, one at a time for each user.

local Guard = require(script.Parent.Guard)
local Layout = require(script.Parent.Layout)
local ProfileStore = require(script.Parent.Parent.ProfileStore)

local RETRY_SECONDS = 5

export type Profile = ProfileStore.Profile<any>

export type Options = {
	--- The DataStore's name. Changing it starts every player afresh.
	storeName: string,
	--- What comes before the user id in a key. Nothing by default.
	keyPrefix: string?,
	--- Lets Studio open players' real profiles. Otherwise it has a store of its own.
	useLiveDataInStudio: boolean?,
}

--- Why a record was left as it was.
export type Refusal = "newer" | "foreign"

export type Storage = {
	--- Gives nothing once `isWanted` says no, when the server closes, or when another takes the load over.
	open: (userId: number, isWanted: () -> boolean) -> (Profile?, Refusal?),
	--- What is saved for the user, if anything. It takes no lock.
	read: (userId: number) -> unknown,
	erase: (userId: number) -> (),
}

local Storage = {}

function Storage.nameOf(options: Options, isStudio: boolean): string
	return if isStudio and not options.useLiveDataInStudio then `{options.storeName}_Studio` else options.storeName
end

function Storage.isClosing(): boolean
	return ProfileStore.IsClosing
end

--- ProfileStore would put the defaults in place of a record that it does not know.
local function refusalOf(record: any, version: number): Refusal?
	if record == nil then
		return nil
	elseif type(record) ~= "table" or type(record.GlobalUpdates) ~= "table" then
		return "foreign"
	elseif record.Data == nil and record.MetaData == nil then
		-- It holds only messages for a player who has yet to join.
		return nil
	elseif type(record.Data) ~= "table" or type(record.MetaData) ~= "table" then
		return "foreign"
	end
	return if Layout.versionOf(record.Data) > version then "newer" else nil
end

local function requireOpenServer()
	if Storage.isClosing() then
		error("the server began to shut down before the store had answered", 0)
	end
end

function Storage.new(options: Options, layout: Layout.Layout, isStudio: boolean): Storage
	local store: any = ProfileStore.New(Storage.nameOf(options, isStudio), layout.fresh())
	local guard = Guard.new()
	local inUse: { [string]: true } = {}
	local isGuarded = false

	task.spawn(function()
		while store.is_ready == false do
			task.wait()
		end
		-- Without access to the API, ProfileStore keeps profiles in memory.
		if ProfileStore.DataStoreState == "Access" then
			assert(store.data_store, "this copy of ProfileStore has no data_store")
			store.data_store = guard.wrap(store.data_store)
		end
		isGuarded = true
	end)

	local function keyOf(userId: number): string
		return string.format("%s%d", options.keyPrefix or "", userId)
	end

	-- ProfileStore would let a new load in between two tries of the last session's final save, and
	-- would then discard that save.
	local function waitForTurn(key: string, isWanted: () -> boolean): boolean
		while not isGuarded or inUse[key] or guard.held[key] do
			if not isWanted() or Storage.isClosing() then
				return false
			end
			task.wait()
		end
		return true
	end

	local function take(key: string, isWanted: () -> boolean, judge: Guard.Judge?): Profile?
		if not waitForTurn(key, isWanted) then
			return nil
		end
		inUse[key], guard.judges[key] = true, judge :: Guard.Judge
		local profile: Profile? = store:StartSessionAsync(key, {
			-- Only a load that has finished can give a lock back, so one that may hold it goes on.
			Cancel = function()
				return not isWanted() and not guard.held[key]
			end,
		})
		guard.judges[key] = nil
		if profile == nil or not profile:IsActive() then
			inUse[key] = nil
			return nil
		end
		profile.OnSessionEnd:Connect(function()
			inUse[key] = nil
		end)
		return profile
	end

	local function open(userId: number, isWanted: () -> boolean): (Profile?, Refusal?)
		local refusal: Refusal? = nil
		local profile = take(keyOf(userId), function()
			return refusal == nil and isWanted()
		end, function(record)
			refusal = refusalOf(record, layout.version)
			return refusal == nil
		end)
		if profile and not isWanted() then
			profile:EndSession()
			return nil, nil
		end
		return profile, refusal
	end

	local function read(userId: number): unknown
		local profile = store:GetAsync(keyOf(userId))
		requireOpenServer()
		return if profile then profile.Data else nil
	end

	local function erase(userId: number)
		local key = keyOf(userId)
		local function always()
			return true
		end
		-- A server that is playing the profile would save it again, so the lock is taken from it first.
		local profile = take(key, always)
		while profile == nil do
			requireOpenServer()
			profile = take(key, always)
		end
		local taken = profile :: Profile
		taken.Data = layout.fresh()
		taken:EndSession()
		waitForTurn(key, always)
		while not store:RemoveAsync(key) do
			requireOpenServer()
			task.wait(RETRY_SECONDS)
		end
	end

	return { open = open, read = read, erase = erase }
end

return Storage
