--# selene: allow(undefined_variable, unscoped_variables, unused_variable)

type Net__Runner = { thread: thread, isBusy: boolean, isDetached: boolean, trace: string? }

--- One for each depth of nesting. Weak, so that a quiet game keeps no threads.
local runners: { Net__Runner? } = setmetatable({}, { __mode = "v" }) :: any

local function perform(runner: Net__Runner, token: any, work: (...any) -> ...any, ...: any)
	-- A listener may have kept this thread, and may resume it while it is idle.
	if token == runners then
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
	local depth, kept = 1, runners[1]
	while kept and kept.isBusy do
		depth += 1
		kept = runners[depth]
	end
	local runner: Net__Runner = kept or newRunner()
	if not kept then
		runners[depth] = runner
	end
	local succeeded, raised = coroutine.resume(runner.thread, runners, work, ...)
	if succeeded and not runner.isBusy then
		return nil
	end
	runners[depth] = nil
	if kept and not runner.isBusy then
		-- A listener kept this thread, and has closed it since.
		return attempt(work, ...)
	end
	runner.isDetached = true
	runner.trace = if succeeded then nil else debug.traceback(runner.thread :: thread, tostring(raised))
	return runner
end
