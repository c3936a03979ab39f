--!strict
--[=[
	Stands between ProfileStore and its DataStore, for two things that ProfileStore has no hook for:
	leaving a record unwritten, and knowing whether this server may still hold a record's lock.
]=]

export type Judge = (record: any) -> boolean

export type Guard = {
	--- For each key that is being loaded, what says whether its record may be written.
	judges: { [string]: Judge },
	--- The keys whose lock this server has, or may have: a write can land although its call fails.
	held: { [string]: true },
	wrap: (dataStore: any) -> any,
}

local Guard = {}

local function isLockedHere(record: any): boolean
	local lock = type(record) == "table" and type(record.MetaData) == "table" and record.MetaData.ActiveSession
	return type(lock) == "table" and lock[1] == game.PlaceId and lock[2] == game.JobId
end

function Guard.new(): Guard
	local judges: { [string]: Judge } = {}
	local held: { [string]: true } = {}

	local function update(dataStore: any, key: string, transform: (...any) -> ...any): (any, any)
		local isRefused = false
		local record, keyInfo = dataStore:UpdateAsync(key, function(old: any, ...: any): ...any
			isRefused = judges[key] ~= nil and not judges[key](old)
			if isRefused then
				return nil
			end
			local new, userIds, metadata = transform(old, ...)
			if isLockedHere(new) then
				held[key] = true
			end
			return new, userIds, metadata
		end)
		if not isLockedHere(record) then
			held[key] = nil
		end
		if isRefused then
			error("this server must not write the record, and left it as it was", 0)
		end
		return record, keyInfo
	end

	local function wrap(dataStore: any): any
		return setmetatable({}, {
			__index = function(_, method: string)
				local call = if method == "UpdateAsync" then update else dataStore[method]
				return function(_, ...: any)
					return call(dataStore, ...)
				end
			end,
		})
	end

	return { judges = judges, held = held, wrap = wrap }
end

return Guard
