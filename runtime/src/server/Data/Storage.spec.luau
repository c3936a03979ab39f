--!nocheck
return function()
	local HttpService = game:GetService("HttpService")
	local ReplicatedStorage = game:GetService("ReplicatedStorage")

	local Client = require(ReplicatedStorage.Conductor.Mirror["Client.fixture"])
	local Game = require(script.Parent["Game.fixture"])
	local Storage = require(script.Parent.Storage)

	local stage = Game.stageEach(beforeEach, afterEach)

	local function inspect(player)
		return Game.profiles.inspect(player)
	end

	local function expectRefused(server, message, report)
		local guest = server.enter(1.5)
		expect(guest.kickMessage()).to.be.a("string")
		expect(string.find(guest.kickMessage(), message, 1, true)).to.be.ok()
		local reports = server.run(function()
			return Game.reports
		end)
		expect(#reports).to.equal(if report then 1 else 0)
		expect(report == nil or string.find(reports[1], report, 1, true) ~= nil).to.equal(true)
	end

	describe("plain ProfileStore", function()
		local function withPlainProfile(work)
			return stage.bareServer().run(function(store, key)
				local profile = require(script.Parent.Parent.ProfileStore).New(store):StartSessionAsync(key)
				work(profile)
				profile:EndSession()
				task.wait(1)
				return profile.Data, profile.RobloxMetaData
			end, Game.STORE, tostring(stage.userId))
		end

		it("saves what opens whole here, and opens whole what is saved here", function()
			local theirs = { Bag = { Coins = 7, Items = { Gem = 2 }, Old = { 1, 2 } }, Best = math.huge }
			withPlainProfile(function(profile)
				profile.Data, profile.RobloxMetaData = theirs, { Tier = "gold" }
			end)
			local server = stage.server()
			local guest = server.enter()
			local ours = server.act(inspect)
			expect(ours.Bag).to.deepEqual({ Coins = 7, Items = { Gem = 2 }, Old = { 1, 2 }, Luck = 0, Pets = {} })
			expect(ours.Best).to.equal(math.huge)
			-- What the template does not declare is kept, and is not public.
			expect(guest.run(function()
				return Client.mirror().Bag.get()
			end)).to.deepEqual({ Coins = 7, Items = { Gem = 2 }, Pets = {} })

			server.setCoins(8)
			ours = server.act(inspect)
			guest.leave()
			local data, metadata = withPlainProfile(function() end)
			expect(data).to.deepEqual(ours)
			expect(metadata).to.deepEqual({ Tier = "gold" })
		end)
	end)

	describe("a save", function()
		local function rename(data)
			data.Bag.Coins, data.Gold = data.Gold, nil
		end
		local function double(data)
			data.Bag.Coins *= 2
		end

		it("is migrated in order, once, before the defaults are filled in", function()
			stage.seed({ Gold = 4, Bag = {} })
			local function seesNoDefault(data)
				assert(data.Settings == nil and data._conductor == nil, "it saw too much")
			end
			for _, migrations in
				{ { rename, seesNoDefault }, { rename, seesNoDefault, double }, { error, error, error } }
			do
				stage.server(migrations).enter().leave()
				stage.world.advance(1)
			end
			local data = stage.record().Data
			expect({ data.Bag.Coins, data.Settings.Volume, data._conductor.version }).to.deepEqual({ 8, 0.5, 3 })
		end)

		it("of a new player is not migrated", function()
			local server = stage.server({ error })
			server.enter()
			expect(server.coins()).to.equal(0)
		end)

		for report, migration in
			{
				["migration 2 failed"] = function()
					error("halfway")
				end,
				["it returned a new table"] = function(data)
					return table.clone(data)
				end,
				["it yielded"] = function()
					task.wait()
				end,
				["the profile.Spawn is of type Vector3"] = function(data)
					data.Spawn = Vector3.zero
				end,
				['Bag.Coins must be a number, not "4"'] = function(data)
					data.Bag.Coins = "4"
				end,
			}
		do
			it(`is left as it was when {report}`, function()
				stage.seed({ Gold = 4, Bag = {} })
				expectRefused(stage.server({ rename, migration }), "It has not been changed", report)
				expect(stage.record().Data).to.deepEqual({ Gold = 4, Bag = {} })
				expect(stage.isLocked()).to.equal(false)
			end)
		end

		it("that is newer than the server is refused, and never written", function()
			stage.server({ double }).enter().leave()
			stage.world.advance(1)
			local before = stage.record()
			expectRefused(stage.server(), "This server is out of date")
			expect(stage.record()).to.deepEqual(before)
		end)

		it("that ProfileStore does not know is not replaced by the defaults", function()
			for _, record in { 250, { Coins = 250 }, { Data = { Coins = 250 }, GlobalUpdates = {} } } do
				stage.seedRecord(record)
				expectRefused(stage.server(), "It has not been changed", "ProfileStore did not write")
				expect(stage.record()).to.deepEqual(record)
			end
		end)

		it("gains new fields, but not the default entries of a map that it has emptied", function()
			stage.seed({ Bag = { Items = {} }, Settings = { Volume = 11 } })
			local server = stage.server()
			server.enter()
			local data = server.act(inspect)
			expect(data.Bag).to.deepEqual({ Coins = 0, Luck = 0, Items = {}, Pets = {} })
			expect(data.Settings.Volume).to.equal(0.5)
		end)
	end)

	it("keeps Studio in a store of its own, unless the game asks", function()
		expect(Storage.nameOf({ storeName = "A" }, false)).to.equal("A")
		expect(Storage.nameOf({ storeName = "A" }, true)).to.equal("A_Studio")
		expect(Storage.nameOf({ storeName = "A", useLiveDataInStudio = true }, true)).to.equal("A")
	end)

	it("exports a user who is here, away or unknown", function()
		local server, userId = stage.server(), stage.userId
		local function export()
			return Game.profiles.exportAsync(userId)
		end
		expect(server.run(export)).to.equal(nil)
		local guest = server.enter()
		server.setCoins(5)
		expect(HttpService:JSONDecode(server.run(export)).Bag.Coins).to.equal(5)
		guest.leave()
		stage.world.advance(5)
		expect(HttpService:JSONDecode(stage.server().run(export)).Bag.Coins).to.equal(5)
	end)

	it("erases a user for good, on whichever server they are playing", function()
		local first, second, userId = stage.server(), stage.server(), stage.userId
		for _, eraser in { first, second } do
			local guest = first.enter()
			first.setCoins(5)
			eraser.run(function()
				Game.profiles.eraseAsync(userId)
			end)
			stage.world.advance(2)
			expect(guest.kickMessage()).to.be.a("string")
			expect(stage.record()).to.equal(nil)
		end
	end)
end
