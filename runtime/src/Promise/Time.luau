--!strict
--- Promises that wait for the scheduler.

local Core = require(script.Parent.Core)

local Time = {}

--- Resolves with the time that really passed. What is not a length of time waits one frame.
function Time.delay(seconds: number): Core.State
	local isDuration = seconds >= 0 and seconds < math.huge
	return Core.start(Core.create(), function(resolve)
		resolve(task.wait(if isDuration then seconds else 0))
	end)
end

function Time.defer(executor: (...any) -> ...any): Core.State
	return Core.start(Core.create(), function(...)
		task.wait()
		executor(...)
	end)
end

return Time
