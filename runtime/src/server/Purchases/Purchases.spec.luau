--!nocheck
return function()
	local MarketplaceService = game:GetService("MarketplaceService")
	local ReplicatedStorage = game:GetService("ReplicatedStorage")

	local Game = require(script.Parent.Parent.Data["Game.fixture"])
	local Passes = require(script.Parent.Passes)
	local Products = require(script.Parent.Products)

	local STORES, MARKETPLACE = "DataStoreService", "MarketplaceService"
	local PACK, OTHER, VIP = 11, 12, 21

	local stage = Game.stageEach(beforeEach, afterEach)

	--- `Game.midway` is called halfway through each grant, and `Game.granted` counts `onGranted`.
	local function sell(id)
		Game.granted = 0
		return Products.declare({
			name = `Pack {id}`,
			ids = { default = id },
			grant = function(player)
				Game.Profile.Bag.Coins.update(player, function(coins)
					return coins + 100
				end)
				if Game.midway then
					Game.midway()
				end
				Game.Profile.Bag.Pets.insert(player, { Name = "Rex" })
			end,
			onGranted = function()
				Game.granted += 1
			end,
		})
	end

	local function shop()
		local server = stage.server()
		server.run(function()
			Products.takeReceipts()
			Game.pack = sell(PACK)
		end)
		return server
	end

	--- Joins a new server, which gets every receipt that is still open.
	local function expectGrantsAfterRejoin(count)
		local server = shop()
		server.enter(8).leave()
		stage.world.advance(1)
		local bag = stage.record().Data.Bag
		expect({ bag.Coins, #bag.Pets }).to.deepEqual({ 100 * count, count })
	end

	local function openReceipts()
		local server = stage.bareServer()
		server.run(function()
			Game.receipts = 0
			MarketplaceService.ProcessReceipt = function()
				Game.receipts += 1
				return Enum.ProductPurchaseDecision.NotProcessedYet
			end
		end)
		server.enter().leave()
		return server.run(function()
			return Game.receipts
		end)
	end

	local function granted()
		return Game.granted
	end

	describe("a product", function()
		it("is saved with its purchase id, and confirmed", function()
			local server = shop()
			local guest = server.enter()
			server.act(function(player)
				Game.pack.prompt(player)
			end)
			guest.answerPrompt(true)
			guest.buyProduct(PACK)
			stage.world.advance(2)
			local data = stage.record().Data
			expect({ data.Bag.Coins, #data._conductor.purchases, server.run(granted) }).to.deepEqual({ 200, 2, 2 })
			guest.leave()
			expect(openReceipts()).to.equal(0)
		end)

		it("is granted once when its receipt comes again: at once, later, and on another server", function()
			local server = shop()
			local guest = server.enter()
			stage.fault(stage.world, MARKETPLACE, "refuse", "writes")
			stage.fault(server, STORES, 0.5)
			for _, pause in { 0, 4, 4 } do
				-- Each purchase brings all the open receipts.
				guest.buyProduct(PACK)
				stage.world.advance(pause)
			end
			expect({ server.coins(), server.run(granted) }).to.deepEqual({ 300, 3 })
			guest.leave()
			expect(openReceipts()).to.equal(3)
			stage.mend()
			expectGrantsAfterRejoin(3)
			expect(openReceipts()).to.equal(0)
		end)

		it("waits for a profile that is loading", function()
			local server = shop()
			stage.fault(server, STORES, 1)
			server.enter().buyProduct(PACK)
			stage.world.advance(5)
			expect(server.coins()).to.equal(100)
		end)

		for name, seconds in { ["before the profile has loaded"] = 0.1, ["before the grant is saved"] = 3 } do
			it(`is granted once to a buyer who leaves {name}`, function()
				local server = shop()
				stage.fault(server, STORES, 1)
				local guest = server.enter(seconds)
				guest.buyProduct(PACK)
				stage.world.advance(0.3)
				guest.leave()
				expect(openReceipts()).to.equal(1)
				expectGrantsAfterRejoin(1)
			end)
		end

		for name, midway in { throws = error, yields = task.wait } do
			it(`is undone, and granted later, when its grant {name} halfway`, function()
				local server = shop()
				server.run(function(isError)
					Game.midway = if isError then error else task.wait
				end, midway == error)
				local guest = server.enter()
				guest.buyProduct(PACK)
				stage.world.advance(1)
				expect(server.coins()).to.equal(0)
				expect(server.run(function()
					return #Game.reports
				end)).to.equal(1)
				guest.leave()
				expectGrantsAfterRejoin(1)
			end)
		end

		it("that is unknown waits for a server that knows it", function()
			local guest = shop().enter()
			guest.buyProduct(OTHER)
			stage.world.advance(1)
			guest.leave()
			local server = shop()
			server.run(sell, OTHER)
			server.enter(7)
			expect(server.coins()).to.equal(100)
		end)

		it("is confirmed only once a failing store has it", function()
			local server = shop()
			local guest = server.enter()
			stage.fault(server, STORES, "refuse")
			guest.buyProduct(PACK)
			stage.world.advance(3)
			expect({ server.coins(), server.run(granted) }).to.deepEqual({ 100, 0 })
			stage.mend()
			stage.world.advance(4)
			expect({ stage.record().Data.Bag.Coins, server.run(granted) }).to.deepEqual({ 100, 1 })
			guest.leave()
			expect(openReceipts()).to.equal(0)
		end)

		for _, fate in { "refuse", "loseReply" } do
			it(`is granted once when its server never hears back from the store ({fate})`, function()
				local server = shop()
				local guest = server.enter()
				stage.fault(server, STORES, fate, "writes")
				guest.buyProduct(PACK)
				stage.world.advance(1)
				guest.leave()
				shop().enter(50).leave()
				stage.mend()
				expectGrantsAfterRejoin(1)
				expect(openReceipts()).to.equal(0)
			end)
		end

		it("has the id of the environment that this experience was deployed as", function()
			local function idsUnder(universeId)
				local stamp = Instance.new("Configuration")
				stamp.Name = "ConductorRelease"
				stamp:SetAttribute("Environment", "staging")
				stamp:SetAttribute("UniverseId", universeId or game.GameId)
				stamp.Parent = ReplicatedStorage
				local function idOf(ids)
					return Products.declare({ name = "Pack", ids = ids, grant = print }).id or false
				end
				local ids = { idOf({ default = 1, staging = 2 }), idOf({ default = 3 }), idOf({ production = 4 }) }
				expect(function()
					idOf({ default = 3 })
				end).to.throw("has the id 3, which is that of Pack")
				return ids
			end
			expect(stage.bareServer().run(idsUnder)).to.deepEqual({ 2, 3, false })
			expect(stage.bareServer().run(idsUnder, 999)).to.deepEqual({ 1, 3, false })
		end)
	end)

	describe("a pass", function()
		local function gate()
			local server = stage.server()
			server.run(function()
				Game.vip, Game.granted = Passes.declare({ name = "Vip", ids = { default = VIP } }), 0
				Game.vip.observeOwners(function()
					Game.granted += 1
				end)
			end)
			return server
		end

		local function isOwned(player)
			return Game.vip.isOwnedAsync(player)
		end

		it("is noticed when it is bought, once, and is cached", function()
			local server = gate()
			local guest = server.enter(1)
			expect(server.act(isOwned)).to.equal(false)
			server.act(function(player)
				Game.vip.prompt(player)
			end)
			guest.answerPrompt(true)
			stage.world.advance(1)
			stage.fault(server, MARKETPLACE, "refuse")
			expect(server.act(isOwned)).to.equal(true)
			expect(server.run(granted)).to.equal(1)
		end)

		it("is not denied for good by a failed look-up", function()
			local guest = stage.bareServer().enter()
			guest.buyPass(VIP)
			guest.leave()
			local server = gate()
			stage.fault(server, MARKETPLACE, "refuse")
			server.enter()
			expect(server.act(isOwned)).to.equal(false)
			stage.mend()
			expect(server.act(isOwned)).to.equal(true)
			expect(server.run(granted)).to.equal(1)
		end)
	end)
end
