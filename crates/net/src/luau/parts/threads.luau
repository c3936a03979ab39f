local IDLE_RUNNERS = 8

type Net__Runner = { thread: thread, isBusy: boolean, isDetached: boolean, trace: string? }

--- Weak, so that a quiet game keeps no threads.
local idle: { Net__Runner } = setmetatable({}, { __mode = "v" }) :: any

local function perform(runner: Net__Runner, token: any, work: (...any) -> ...any, ...: any)
	-- A listener may have kept this thread, and may resume it while it is idle.
	if token == idle then
		runner.isBusy = true
		work(...)
		runner.isBusy = false
	end
end

local function serve(runner: Net__Runner)
	while not runner.isDetached do
		perform(runner, coroutine.yield())
	end
end

local function newRunner(): Net__Runner
	local runner: Net__Runner = { thread = coroutine.create(serve), isBusy = false, isDetached = false }
	coroutine.resume(runner.thread, runner)
	return runner
end

--- Runs work on a reused thread. Returns its runner if the work yielded or threw.
local function attempt(work: (...any) -> ...any, ...: any): Net__Runner?
	local count = #idle
	local runner: Net__Runner = idle[count] or newRunner()
	idle[count] = nil
	local succeeded, raised = coroutine.resume(runner.thread, idle, work, ...)
	if runner.isBusy or (not succeeded and count == 0) then
		runner.isDetached = true
		runner.trace = if succeeded then nil else debug.traceback(runner.thread :: thread, tostring(raised))
		return runner
	elseif not succeeded then
		-- A listener kept this thread, and has closed it since.
		return attempt(work, ...)
	end
	count = #idle
	if count < IDLE_RUNNERS then
		idle[count + 1] = runner
	end
	return nil
end
