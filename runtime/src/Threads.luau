--!strict
--!optimize 2
--- Runs work that may yield or throw on a thread of its own, and reuses the thread when it does neither.

local POOL_SIZE = 8

export type Runner = {
	thread: thread,
	isBusy: boolean,
	--- It gets no further work: its own yielded or threw, or its thread was claimed.
	isDetached: boolean,
	--- The work's own note of how far it got.
	cursor: number,
}

local Threads = {}

local pool: { Runner } = {}
local runnerByThread: { [thread]: Runner } = setmetatable({}, { __mode = "kv" }) :: any

local function perform(runner: Runner, token: unknown, work: (...any) -> (), ...: any)
	-- Work may have kept this thread, and may resume it while it is idle.
	if token == pool then
		work(runner, ...)
		runner.isBusy = false
	end
end

local function serve(runner: Runner)
	while not runner.isDetached do
		perform(runner, coroutine.yield())
	end
end

local function newRunner(): Runner
	local runner = { thread = coroutine.create(serve), isBusy = false, isDetached = false, cursor = 0 }
	runnerByThread[runner.thread] = runner
	coroutine.resume(runner.thread, runner)
	return runner
end

--- Raises an error in a thread of its own, where it is red in the output and stops nothing else.
function Threads.report(traceback: string)
	task.spawn(error, traceback, 0)
end

--[=[
	Calls `work(runner, ...)` at once. Returns nothing if it ran to its end, and its runner if it
	yielded, threw or claimed its thread. An error is reported.
]=]
function Threads.run(work: (Runner, ...any) -> (), ...: any): Runner?
	local idle = #pool
	local runner = pool[idle]
	pool[idle] = nil
	-- Work may have kept this thread, and closed it since.
	if runner == nil or runner.isDetached or coroutine.status(runner.thread) ~= "suspended" then
		runner = newRunner()
	end
	runner.isBusy, runner.cursor = true, 0
	local succeeded, raised = coroutine.resume(runner.thread, pool, work, ...)
	if runner.isBusy or runner.isDetached then
		runner.isDetached = true
		if not succeeded then
			Threads.report(debug.traceback(runner.thread, tostring(raised)))
		end
		return runner
	end
	idle = #pool
	if idle < POOL_SIZE then
		pool[idle + 1] = runner
	end
	return nil
end

local function callPlainly(_: Runner, callback: (...any) -> ...any, ...: any)
	callback(...)
end

--- As `task.spawn`, on a reused thread.
function Threads.call(callback: (...any) -> ...any, ...: any)
	Threads.run(callPlainly, callback, ...)
end

--- Keeps other work off a thread that someone means to cancel.
function Threads.claim(thread: thread)
	local runner = runnerByThread[thread]
	if runner then
		runner.isDetached = true
	end
end

local function cancelIfSuspended(thread: thread)
	if coroutine.status(thread) == "suspended" then
		task.cancel(thread)
	end
end

--- Cancels a thread: at once, or when it next yields if it is running.
function Threads.cancel(thread: thread)
	local status = coroutine.status(thread)
	if status == "suspended" then
		task.cancel(thread)
	elseif status ~= "dead" then
		task.defer(cancelIfSuspended, thread)
	end
end

return Threads
