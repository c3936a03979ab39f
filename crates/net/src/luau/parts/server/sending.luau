--# selene: allow(undefined_variable, unscoped_variables, unused_variable)

local function send(target: any, packet: buffer, list: { any })
	if target == everyone then
		reliable:FireAllClients(packet, list)
	else
		reliable:FireClient(target, packet, list)
	end
end

local function transmit(target: any, packet: buffer, list: { any }?)
	if list then
		sendGuarded(send, target, packet, list)
	elseif target == everyone then
		reliable:FireAllClients(packet)
	else
		reliable:FireClient(target, packet)
	end
end

--- Those who get the frame's broadcasts and nothing else.
local others: { Player } = {}

local function stepReplication()
	local hasBroadcasts, isUniform = everyone.used > 0, true
	for player, box in boxes do
		if box.used > 0 or box.seen > 0 then
			isUniform = false
			if hasBroadcasts then
				catchUp(box)
				box.seen, box.seenSlots = 0, 0
			end
			if box.used > 0 then
				transmit(player, take(box))
			end
		elseif hasBroadcasts then
			table.insert(others, player)
		end
	end
	if hasBroadcasts then
		local packet, list = take(everyone)
		if isUniform then
			transmit(everyone, packet, list)
		else
			for _, player in others do
				transmit(player, packet, list)
			end
		end
		table.clear(others)
		rosterThread = nil
	end
end

local SILENT = table.freeze({ Fire = ignore, FireAll = ignore, FireList = ignore, FireExcept = ignore })

local function reliableSender(name: string, write: (...any) -> ...any): any
	if not IS_RUNNING then
		return SILENT
	end
	return table.freeze({
		Fire = write,
		FireAll = function(...: any)
			admitNewcomers()
			write(everyone, ...)
		end,
		FireList = function(players: { Player }, ...: any)
			checkRecipients(players, name)
			scratch.used, scratch.slots = 0, 0
			write(scratch, ...)
			for _, player in players do
				local box = boxes[player]
				if box then
					catchUp(box)
					append(box, scratch, 0, 0)
				end
			end
			table.clear(scratch.side)
		end,
		FireExcept = function(except: Player?, ...: any)
			admitNewcomers()
			local box = if except ~= nil and isPresent(except, name) then open(except, name) else nil
			write(everyone, ...)
			if box then
				box.seen, box.seenSlots = everyone.used, everyone.slots
			end
		end,
	})
end

local function fireEach(players: { Player }, except: Player?, ...: any)
	for _, player in players do
		if player ~= except and admit(player) then
			unreliable:FireClient(player, ...)
		end
	end
end

local function unreliableSender(name: string, write: (...any) -> ...any): any
	if not IS_RUNNING then
		return SILENT
	end
	return table.freeze({
		Fire = function(player: Player, ...: any)
			if boxes[player] or isPresent(player, name) then
				unreliable:FireClient(player, write(...))
			else
				write(...)
			end
		end,
		FireAll = function(...: any)
			unreliable:FireAllClients(write(...))
		end,
		FireList = function(players: { Player }, ...: any)
			checkRecipients(players, name)
			fireEach(players, nil, write(...))
		end,
		FireExcept = function(except: Player?, ...: any)
			if except ~= nil then
				isPresent(except, name)
			end
			fireEach(Players:GetPlayers(), except, write(...))
		end,
	})
end
