--# selene: allow(undefined_variable, unscoped_variables, unused_variable)

local CALLS_IN_FLIGHT = 256

local function replyFailure(player: Player?, name: string, call: number)
	local box = open(player, name)
	-- The message of a failed call has the id 0, and no data.
	putCall(box, 0)
	putCall(box, call)
end

local function answered(spec: Net__Spec, read: any, write: (...any) -> ...any): any
	local route, name = newRoute(spec, read), spec.name
	local unheard = enqueuer(route)
	local function reply(player: Player, call: number, succeeded: boolean, ...: any)
		local problem, from = (...), sources[player]
		if from then
			from.calls[route] -= 1
			if succeeded then
				succeeded, problem = pcall(write, player, ...)
			end
			if succeeded then
				putCall(boxes[player], call)
			else
				replyFailure(player, name, call)
			end
		end
		if not succeeded then
			warn(`The handler of {name} failed: {problem}`)
		end
	end
	route.deliver = unheard
	route.fail = function(call: number)
		replyFailure(source.player, name, call)
	end
	return table.freeze({
		On = function(handler: (...any) -> ...any)
			checkCallback(handler, name)
			route.deliver = function(player: Player, call: number, ...: any)
				local from = sources[player]
				if not from then
					return
				end
				local running = from.calls[route] or 0
				if running == CALLS_IN_FLIGHT then
					replyFailure(player, name, call)
					refuse(from, name, `{CALLS_IN_FLIGHT} of the player's calls are still running`)
				else
					from.calls[route] = running + 1
					reply(player, call, pcall(handler, player, ...))
				end
			end
			replay(route, unheard)
		end,
	})
end
