--!strict
--[=[
	@class Conductor

	Starts a game's services and controllers, with no registration: a module takes part because of
	where it is and what it is called. It works the same on the server and on the client.

	`conductor install` writes this folder into a game, and overwrites any edit to it.
]=]

local Players = game:GetService("Players")

local Boot = require(script.Boot)
local PlayerHooks = require(script.PlayerHooks)

local NEVER_REQUIRED = { "%.spec$", "%.test$", "%.simulate$", "%.story$", "%.storybook$" }

export type Report = Boot.Report
export type Entry = Boot.Entry
export type Problem = Boot.Problem
export type PlayerHook = PlayerHooks.Hook

export type Options = {
	--- Replaces the default, which raises an error in a thread of its own and warns of the rest.
	onProblem: ((problem: Problem) -> ())?,
}

local Conductor = {}

local boot: Boot.Boot? = nil
local playerHooks = PlayerHooks.new(Players)

local function isTooling(instance: Instance): boolean
	for _, pattern in NEVER_REQUIRED do
		if string.find(instance.Name, pattern) then
			return true
		end
	end
	return false
end

local function collect(instance: Instance, seen: { [Instance]: boolean }, modules: { Boot.Module })
	if seen[instance] or instance == script or isTooling(instance) then
		return
	end
	seen[instance] = true
	if instance:IsA("ModuleScript") then
		table.insert(modules, {
			name = instance.Name,
			path = instance:GetFullName(),
			load = function(): unknown
				return (require :: any)(instance)
			end,
		})
	end
	for _, child in instance:GetChildren() do
		collect(child, seen, modules)
	end
end

local function announce(problem: Problem)
	local text = `[Conductor] {problem.path} {problem.message}\n{problem.traceback}`
	if problem.kind == "error" then
		-- A real error is red in the output and reaches analytics. Its thread is all that it stops.
		task.spawn(error, text, 0)
	else
		warn(text)
	end
end

--[=[
	Requires every ModuleScript under `folders`, apart from specs and stories, and starts those that
	board: their name ends in `Service` or `Controller`, and they return both `onInit` and `onStart`.

	Each `onInit` runs alone, highest `InitPriority` first (50 by default), ties by name. Then every
	`onStart` runs in a thread of its own. A module that fails is reported and the boot carries on,
	but one whose `onInit` failed is never started.

	Call it once on each side. It returns when every `onStart` has begun, and yields only if a module
	does.
]=]
function Conductor.start(folders: { Instance }, options: Options?): Report
	if boot then
		error("Conductor.start was already called on this side; hand it every folder in one call", 2)
	end
	if typeof(folders) ~= "table" or #folders == 0 then
		error("Conductor.start takes a list of folders, such as { script.Parent }", 2)
	end
	local modules: { Boot.Module } = {}
	local seen: { [Instance]: boolean } = {}
	for index = 1, table.maxn(folders) do
		local folder = folders[index]
		if typeof(folder) ~= "Instance" then
			error(`folder {index} given to Conductor.start is a {typeof(folder)}, not an Instance`, 2)
		end
		collect(folder, seen, modules)
	end

	local started = Boot.new(if options and options.onProblem then options.onProblem else announce)
	boot = started
	started.run(modules)
	playerHooks.open()
	return started.report()
end

--[=[
	A copy of the boot's report as it stands, or nil before `start`. An error that an `onStart` raises
	long after the boot is added to it too.
]=]
function Conductor.getReport(): Report?
	return if boot then boot.report() else nil
end

--[=[
	Calls `hook` once for each player, in a thread of its own: for those already in the game when the
	boot ends, and for each who joins later. It never runs before every `onStart` has begun.

	A function that `hook` returns is called when that player leaves, or as soon as `hook` returns if
	they left while it was yielding. The function returned here stops the hook and calls those too.
]=]
function Conductor.observePlayers(hook: PlayerHook): () -> ()
	if typeof(hook) ~= "function" then
		error("Conductor.observePlayers takes a function; call it with `.`, not `:`", 2)
	end
	return playerHooks.add(hook)
end

return table.freeze(Conductor)
