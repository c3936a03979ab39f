--!strict
--[=[
	@class Mirror

	The client's read-only copy of its player's profile. A game reaches it through its generated
	`Profile` module, which gives `root` its type.
]=]

local Blame = require(script.Parent.Blame)
local Copy = require(script.Copy)
local Shape = require(script.Parent.Shape)
local Signal = require(script.Parent.Signal)
local Threads = require(script.Parent.Threads)
local WaitingScreen = require(script.WaitingScreen)

local QUIET_SECONDS = 2

export type View<T> = {
	--- Tables are frozen, and stay as they were when they were read.
	get: () -> T,
	--- Calls `observer` at once, and after each frame in which the value, or anything in it, changed.
	observe: (observer: (value: T) -> ...any) -> Signal.Connection,
}

export type Collection<T, Key, Value> = View<T> & {
	--- One key of a map, or one index of a list.
	entry: (key: Key) -> View<Value?>,
}

export type Setting<T> = View<T> & {
	--- Asks the server for the change. Observers hear of it when the server has made it.
	set: (value: T) -> (),
}

local Mirror = {}

local function requireArrival()
	if not Copy.hasArrived() then
		Blame.raise("the profile has not arrived; call Mirror.waitForProfile() before Conductor.start")
	end
end

local function viewOf(path: { any }): any
	local view = {}

	local function below(key: unknown): any
		local longer = table.clone(path)
		table.insert(longer, key)
		return viewOf(longer)
	end

	function view.get(): any
		requireArrival()
		return Copy.read(path)
	end

	function view.observe(observer: (any) -> ...any): Signal.Connection
		requireArrival()
		if type(observer) ~= "function" then
			Blame.raise("observe takes a function; call it with `.`, not `:`")
		end
		local seen = Copy.read(path)
		local connection = Copy.Changed:Connect(function()
			local value = Copy.read(path)
			if value ~= seen and (value == value or seen == seen) then
				seen = value
				observer(value)
			end
		end)
		Threads.call(observer, seen)
		return connection
	end

	function view.set(value: unknown)
		requireArrival()
		local name = table.concat(path, ".")
		local shape = Copy.shapeOfSetting(name)
		local misfit = if shape then Shape.misfit(shape, value, "whole") else " is not a setting"
		if misfit then
			Blame.raise(name .. misfit)
		end
		Copy.requestChange(name, value)
	end

	view.entry = below

	local children = {}
	return table.freeze(setmetatable(view, {
		__index = function(_, key: string)
			children[key] = children[key] or below(key)
			return children[key]
		end,
	}) :: any)
end

Mirror.root = viewOf({}) :: unknown

--[=[
	Yields until the server has sent the profile. After two seconds it tells the player what the game
	is waiting for. If the profile cannot be loaded, the server removes the player.
]=]
function Mirror.waitForProfile()
	if Copy.hasArrived() then
		return
	end
	local screen: ScreenGui? = nil
	local timer = task.delay(QUIET_SECONDS, function()
		screen = WaitingScreen.show()
	end)
	Copy.request()
	Copy.Changed:Wait()
	Threads.cancel(timer)
	if screen then
		screen:Destroy()
	end
end

return table.freeze(Mirror)
