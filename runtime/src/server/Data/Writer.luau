--!strict
--!native
--!optimize 2
--- Carries out the checked writes of one field: stores each, sends it to its owner, and tells listeners.

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Layout = require(script.Parent.Layout)
local Network = require(script.Parent.Parent.Network)
local PlainData = require(ReplicatedStorage.Conductor.PlainData)
local Sessions = require(script.Parent.Sessions)
local Signal = require(ReplicatedStorage.Conductor.Signal)
local Transaction = require(script.Parent.Transaction)

type Session = Sessions.Session

--- `json` is that of `value`, if the caller has it.
export type Writer = {
	assign: (player: Player, session: Session, value: any, json: string?) -> boolean,
	--- As `PlainData.edit`, in a field that is a list or a map.
	edit: (player: Player, session: Session, at: any, value: any, shifts: boolean, json: string?) -> boolean,
	onChange: (listener: (Player, any) -> ...any) -> Signal.Connection,
}

local encode, freeze = PlainData.encode, PlainData.freeze
local sendNumber, sendValue = Network.Profile.SetNumber.Fire, Network.Profile.SetValue.Fire
local sendEntry, sendItem = Network.Profile.SetEntry.Fire, Network.Profile.SetItem.Fire

local Writer = {}

-- How long the tables that were written are as JSON, so that replacing one need not encode it again.
local lengths: { [any]: number } = setmetatable({}, { __mode = "k" }) :: any

local function account(session: Session, old: unknown, value: unknown, json: string)
	local length = if type(old) == "table" then lengths[old] else nil
	session.bytes += #json - (length or #encode(old))
	if length then
		lengths[old] = nil
	end
	if type(value) == "table" then
		lengths[value] = #json
	end
end

function Writer.new(field: Layout.Field): Writer
	local id, key = field.id, field.path[#field.path]
	local isPublic, isNumber = not field.isPrivate, field.shape == "number"
	local changed: Signal.Signal<Player, any>? = nil

	local function notify(player: Player, session: Session)
		if changed then
			changed:Fire(player, freeze(session.holders[id][key]))
		end
	end

	--- `undo(player, session, ...)` takes the write back.
	local function finish(player: Player, session: Session, undo: (Player, Session, ...any) -> ...any, ...: any)
		local transaction = Transaction.current
		if transaction == nil then
			return notify(player, session)
		end
		local arguments = table.pack(...)
		table.insert(transaction.undo, function()
			undo(player, session, table.unpack(arguments, 1, arguments.n))
		end)
		table.insert(transaction.after, function()
			notify(player, session)
		end)
	end

	local function assign(player: Player, session: Session, value: any, json: string?): boolean
		local holder = session.holders[id]
		local old = holder[key]
		if value == old then
			return true
		end
		holder[key] = value
		if not isNumber then
			json = json or encode(value)
			account(session, old, value, json :: string)
		end
		if isPublic and session.isMirrored then
			if isNumber and value - value == 0 then
				sendNumber(player, id, value)
			else
				sendValue(player, id, json or encode(value))
			end
		end
		if changed or Transaction.current then
			finish(player, session, assign, old)
		end
		return true
	end

	local function edit(player: Player, session: Session, at: any, value: any, shifts: boolean, known: string?): boolean
		local collection, json = PlainData.thaw(session.holders[id], key), known or encode(value)
		lengths[collection] = nil
		local old = if shifts and value ~= nil then nil else collection[at]
		PlainData.edit(collection, at, value, shifts)
		account(session, old, value, json)
		if (old == nil) ~= (value == nil) then
			local keyAndComma = if type(at) == "string" then #encode(at) + 2 else 1
			session.bytes += if old == nil then keyAndComma else -keyAndComma
		end
		if isPublic and session.isMirrored then
			if type(at) == "string" then
				sendEntry(player, id, at, json)
			else
				sendItem(player, id, at, json, shifts)
			end
		end
		if changed or Transaction.current then
			finish(player, session, edit, at, old, shifts)
		end
		return true
	end

	local function onChange(listener: (Player, any) -> ...any): Signal.Connection
		local signal: any = changed or Signal.new()
		changed = signal
		return signal:Connect(listener)
	end

	return { assign = assign, edit = edit, onChange = onChange }
end

return Writer
