--!strict
--- One boot: loads modules, runs both phases in order, and keeps the report.

local DEFAULT_PRIORITY = 50
local WATCHDOG_SECONDS = 5

export type Module = {
	name: string,
	path: string,
	load: () -> unknown,
}

export type Phase = "require" | "onInit" | "onStart"

export type Problem = {
	--- `yield` is a yield in `onInit`, and `stall` is what the watchdog saw.
	kind: "error" | "yield" | "stall",
	phase: Phase,
	name: string,
	path: string,
	message: string,
	traceback: string,
}

export type Entry = {
	name: string,
	path: string,
	priority: number,
	state: "waiting" | "initialized" | "started" | "failed",
	initSeconds: number,
}

export type Report = {
	finished: boolean,
	--- How long the boot took, or has taken so far.
	seconds: number,
	--- The modules that boarded, in the order of their `onInit`.
	order: { Entry },
	problems: { Problem },
}

export type Boot = {
	run: (modules: { Module }) -> (),
	report: () -> Report,
}

type Passenger = {
	module: Module,
	value: any,
	entry: Entry,
}

type Holder = {
	module: Module,
	phase: Phase,
	thread: thread,
}

local Boot = {}

local function isNamedToBoard(name: string): boolean
	return string.find(name, "Service$") ~= nil or string.find(name, "Controller$") ~= nil
end

local function passengerOf(module: Module, value: any): Passenger?
	-- The name is tested first, since indexing a library's table may raise an error.
	if not isNamedToBoard(module.name) or type(value) ~= "table" then
		return nil
	end
	if type(value.onInit) ~= "function" or type(value.onStart) ~= "function" then
		return nil
	end
	local priority = if value.InitPriority == nil then DEFAULT_PRIORITY else value.InitPriority
	if type(priority) ~= "number" or priority ~= priority then
		error(`InitPriority must be a number, not {tostring(priority)}`, 0)
	end
	local entry: Entry =
		{ name = module.name, path = module.path, priority = priority, state = "waiting", initSeconds = 0 }
	return { module = module, value = value, entry = entry }
end

local function comesFirst(a: Passenger, b: Passenger): boolean
	if a.entry.priority ~= b.entry.priority then
		return a.entry.priority > b.entry.priority
	end
	return if a.entry.name ~= b.entry.name then a.entry.name < b.entry.name else a.entry.path < b.entry.path
end

local function copyEach<T>(list: { T }): { T }
	local copies: { any } = {}
	for index, item in list do
		copies[index] = table.clone(item :: any)
	end
	return copies
end

function Boot.new(onProblem: (problem: Problem) -> ()): Boot
	local order: { Entry } = {}
	local problems: { Problem } = {}
	local startedAt = os.clock()
	local finishedAt: number? = nil
	local holder: Holder? = nil
	local binders: { any } = {}

	local function note(
		kind: "error" | "yield" | "stall",
		module: Module,
		phase: Phase,
		message: string,
		traceback: string
	)
		local problem: Problem = {
			kind = kind,
			phase = phase,
			name = module.name,
			path = module.path,
			message = message,
			traceback = traceback,
		}
		table.insert(problems, problem)
		-- The handler is the game's, and may yield or fail.
		task.spawn(onProblem, table.clone(problem))
	end

	local function attempt(module: Module, phase: Phase, work: () -> ()): boolean
		local traceback = ""
		local succeeded, cause = xpcall(work :: () -> any, function(raised: unknown)
			traceback = debug.traceback(nil, 2)
			return raised
		end)
		if not succeeded then
			note("error", module, phase, `failed in {phase}: {cause}`, traceback)
		end
		return succeeded
	end

	-- Work that gets a thread of its own has yielded if that thread is unfinished when `task.spawn`
	-- returns. The boot then waits for it, so that the order holds.
	local function runAlone(module: Module, phase: Phase, work: () -> ()): boolean
		local succeeded: boolean? = nil
		local waiting: thread? = nil
		local thread = task.spawn(function()
			succeeded = attempt(module, phase, work)
			if waiting then
				task.spawn(waiting)
			end
		end)
		if succeeded == nil and phase == "onInit" then
			local message = "yielded in onInit, which holds up every module after it; move the wait to onStart"
			note("yield", module, phase, message, debug.traceback(thread))
		end
		if succeeded == nil then
			holder = { module = module, phase = phase, thread = thread }
			waiting = coroutine.running()
			coroutine.yield()
			holder = nil
		end
		return succeeded == true
	end

	local function watch()
		local named: Holder? = nil
		while true do
			task.wait(WATCHDOG_SECONDS)
			local current = holder
			if current and current ~= named then
				named = current
				local message =
					`still holds the boot in {current.phase} after {math.round(os.clock() - startedAt)} seconds`
				note("stall", current.module, current.phase, message, debug.traceback(current.thread))
			end
		end
	end

	local function board(modules: { Module }): { Passenger }
		local passengers: { Passenger } = {}
		-- Roblox gives children in no promised order, and a boot should be the same every time.
		local sorted = table.clone(modules)
		table.sort(sorted, function(a: Module, b: Module)
			return a.path < b.path
		end)
		for _, module in sorted do
			runAlone(module, "require", function()
				local value: any = module.load()
				if type(value) == "table" and rawget(value, "_isBinder") then
					table.insert(binders, value)
				end
				local passenger = passengerOf(module, value)
				if passenger then
					table.insert(passengers, passenger)
				end
			end)
		end
		table.sort(passengers, comesFirst)
		return passengers
	end

	local function initialize(passenger: Passenger)
		local before = os.clock()
		local succeeded = runAlone(passenger.module, "onInit", function()
			passenger.value:onInit()
		end)
		passenger.entry.initSeconds = os.clock() - before
		passenger.entry.state = if succeeded then "initialized" else "failed"
	end

	local function start(passenger: Passenger)
		passenger.entry.state = "started"
		local succeeded = attempt(passenger.module, "onStart", function()
			passenger.value:onStart()
		end)
		if not succeeded then
			passenger.entry.state = "failed"
		end
	end

	local function run(modules: { Module })
		local watchdog = task.spawn(watch)
		local passengers = board(modules)
		for _, passenger in passengers do
			table.insert(order, passenger.entry)
		end
		for _, passenger in passengers do
			initialize(passenger)
		end
		task.cancel(watchdog)
		-- Bound objects may use any service, and any onStart may use them.
		for _, binder in binders do
			binder:Start()
		end
		for _, passenger in passengers do
			-- What `onInit` left half made is not safe to start.
			if passenger.entry.state == "initialized" then
				task.spawn(start, passenger)
			end
		end
		finishedAt = os.clock()
	end

	local function report(): Report
		return {
			finished = finishedAt ~= nil,
			seconds = (finishedAt or os.clock()) - startedAt,
			order = copyEach(order),
			problems = copyEach(problems),
		}
	end

	return { run = run, report = report }
end

return Boot
