--!nocheck
--- A game on the data machinery, with a field of every kind, and what its specs share.

local Players = game:GetService("Players")
local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Game = { STORE = "Profiles" }

local PET = { record = { Name = "string", Level = { union = { "number", "nil" } } } }

Game.FIELDS = {
	{ path = { "Moderation", "Notes" }, shape = { list = "string" }, isPrivate = true },
	{ path = { "Bag", "Coins" }, shape = "number" },
	{ path = { "Bag", "Luck" }, shape = "number", isPrivate = true },
	{ path = { "Bag", "Items" }, shape = { map = "number" } },
	{ path = { "Bag", "Pets" }, shape = { list = PET } },
	{ path = { "Title" }, shape = { union = { "string", "nil" } } },
	{ path = { "Extra" }, shape = "any" },
	{ path = { "Settings", "Volume" }, shape = { range = { min = 0, max = 1 } }, isSetting = true },
	{ path = { "Settings", "Hints" }, shape = "boolean", isSetting = true },
	{ path = { "Settings", "Motto" }, shape = { text = 8 }, isSetting = true },
}

Game.TEMPLATE = {
	Moderation = { Notes = {} },
	Bag = { Coins = 0, Luck = 0, Items = { Stick = 1 }, Pets = {} },
	Extra = false,
	Settings = { Volume = 0.5, Hints = true, Motto = "" },
}

--- On a server. What would be a red line there is kept in `Game.reports`.
function Game.declare(migrations)
	Game.reports = {}
	require(ReplicatedStorage.Conductor.Threads).report = function(report)
		table.insert(Game.reports, report)
	end
	Game.profiles = require(script.Parent).declare({
		storeName = Game.STORE,
		template = Game.TEMPLATE,
		fields = Game.FIELDS,
		migrations = migrations or {},
	})
	Game.Profile = Game.profiles.fields
end

--- In a spec: gives each test a `stage` with a user of its own, and ends its servers and faults.
function Game.stageEach(beforeEach, afterEach)
	local stage, servers, faults = { userId = 100 }, {}, {}

	beforeEach(function(context)
		stage.world = context.world
		stage.userId += 1
	end)

	afterEach(function()
		stage.mend()
		for _, server in servers do
			server.shutDown()
		end
		table.clear(servers)
	end)

	--- A server with no game on it. Its `act` calls `work(player, ...)` there, for the test's user.
	function stage.bareServer()
		local server, userId = stage.world.startServer(), stage.userId
		table.insert(servers, server)
		function server.act(work, ...)
			return server.run(function(...)
				return work(Players:GetPlayerByUserId(userId), ...)
			end, ...)
		end
		function server.coins()
			return server.act(function(player)
				return Game.Profile.Bag.Coins.get(player)
			end)
		end
		function server.setCoins(coins)
			return server.act(function(player)
				return Game.Profile.Bag.Coins.set(player, coins)
			end)
		end
		--- Joins the test's user, and lets some seconds pass.
		function server.enter(seconds)
			local guest = server.join({ userId = userId })
			stage.world.advance(seconds or 0.5)
			return guest
		end
		return server
	end

	function stage.server(migrations)
		local server = stage.bareServer()
		server.run(function()
			Game.declare(migrations)
			Game.profiles.start()
		end)
		return server
	end

	--- `where` is the world or a server.
	function stage.fault(where, ...)
		table.insert(faults, where.fault(...))
	end

	function stage.mend()
		for _, fault in faults do
			fault.stop()
		end
		table.clear(faults)
	end

	function stage.record()
		return stage.world.store(Game.STORE).get(tostring(stage.userId))
	end

	function stage.seedRecord(record)
		stage.world.store(Game.STORE).set(tostring(stage.userId), record)
	end

	function stage.seed(data)
		stage.seedRecord({ Data = data, MetaData = { SessionLoadCount = 1 }, GlobalUpdates = { 0, {} } })
	end

	function stage.isLocked()
		return stage.record() ~= nil and stage.record().MetaData.ActiveSession ~= nil
	end

	return stage
end

return Game
