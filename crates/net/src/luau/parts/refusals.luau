--# selene: allow(undefined_variable, unscoped_variables, unused_variable)

local REPORT_PERIOD = 1

local hook: ((...any) -> ...any)? = nil

local function checkCallback(callback: any, name: string)
	if type(callback) ~= "function" then
		invalid(callback, "a function", "%*: the callback", name)
	end
end

local function onRefused(callback: (...any) -> ...any): () -> ()
	checkCallback(callback, "OnRefused")
	hook = callback
	return function()
		if hook == callback then
			hook = nil
		end
	end
end

local function tell(from: Net__Source)
	local player, count = from.player, from.refusals
	from.refusals, from.quietUntil = 0, os.clock() + REPORT_PERIOD
	if from.hasLeft then
		return
	elseif not hook then
		local others = if count > 1 then ` (the last of {count} refusals)` else ""
		warn(
			`Refused {from.event or "a packet"} from {if player then player.Name else "the server"}: {from.cause}{others}`
		)
	elseif player then
		task.spawn(hook, player, from.event, from.cause, count)
	else
		task.spawn(hook, from.event, from.cause, count)
	end
end

local function refuse(from: Net__Source, event: string?, cause: string)
	from.event, from.cause = event, cause
	from.refusals += 1
	if from.refusals == 1 then
		local quiet = from.quietUntil - os.clock()
		if quiet > 0 then
			task.delay(quiet, tell, from)
		else
			tell(from)
		end
	end
end

--- Gives up on a packet whose next message can no longer be found.
local function stop(cause: string, isNameless: boolean?): ...any
	fault, cursor = nil, math.huge
	refuse(source, if isNameless then nil else current.name, cause)
end

--- Refuses one message. Returns true, as the rest of its packet is still to be read.
local function discard(call: number?): boolean
	local cause, fail, name = fault :: string, current.fail, current.name
	fault = nil
	if fail then
		fail(call :: number, cause)
	end
	refuse(source, name, cause)
	return true
end

local function takeCall(input: buffer, at: number, size: number): number?
	local number = if at < size then buffer.readu8(input, at) else 255
	if number < 255 then
		cursor = at + 1
		return number
	elseif at + 3 > size then
		stop("the data ends before the number of the call")
		return nil
	end
	cursor = at + 3
	return buffer.readu16(input, at + 1)
end
