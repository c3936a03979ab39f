--!strict
local ReplicatedStorage = game:GetService("ReplicatedStorage")

local CoinService = require(script.Parent.CoinService)
local Testing = require(ReplicatedStorage.Conductor.Testing)

local FOUND = "You found a coin"

--- What the player's counter shows.
local function counter(guest: Testing.Guest): string
	return guest.run(function()
		local gui = game:GetService("Players").LocalPlayer.PlayerGui
		return (gui:FindFirstChild("Amount", true) :: TextLabel).Text
	end)
end

local function rootOf(client: Testing.Client): BasePart
	return (client.player.Character :: Model).PrimaryPart :: BasePart
end

local function placeCoin(position: Vector3): BasePart
	local coin = Instance.new("Part")
	coin.Position = position
	coin:AddTag("Coin")
	coin.Parent = workspace
	task.wait()
	return coin
end

-- The tests share one world, and run in order.
return function()
	local world: Testing.World
	local ada: Testing.Client
	local bob: Testing.Client

	local function touch(client: Testing.Client, coin: BasePart)
		world.touch(coin, rootOf(client))
		world.advance(1.5)
	end

	beforeAll(function(context: Testing.Context)
		world = context.world
		world.start()
		ada = world.join({ name = "Ada", device = "phone" })
		bob = world.join({ name = "Bob", userId = game.CreatorId })
		world.advance(2)
	end)

	it("refuses a touch from far away", function()
		touch(ada, placeCoin(rootOf(ada).Position + Vector3.new(100, 0, 0)))
		expect(counter(ada)).to.equal("0")
	end)

	it("shows a coin to its finder alone, and keeps it and a setting on another server", function()
		local coin = placeCoin(rootOf(ada).Position)
		touch(ada, coin)
		touch(bob, coin)
		expect({ counter(ada), counter(bob) }).to.deepEqual({ "1", "0" })
		expect(ada.find(FOUND)).to.be.ok()
		expect(bob.find(FOUND)).to.equal(nil)

		world.advance(10)
		expect(coin.Transparency).to.equal(0)

		ada.click("Settings")
		world.advance(0.5)
		ada.click("EffectsDown")
		world.advance(0.5)
		ada.leave()

		local back = world.startServer().join({ userId = ada.userId })
		world.advance(8)
		back.click("Settings")
		world.advance(0.5)
		expect(counter(back)).to.equal("1")
		expect(back.find("90%")).to.be.ok()
	end)

	it("sells a pack", function()
		bob.click("Buy")
		world.advance(0.5)
		bob.answerPrompt(true)
		world.advance(3)
		expect(counter(bob)).to.equal("100")
		expect(bob.find("You bought 100 coins")).to.be.ok()
	end)

	it("lets an admin give coins", function()
		bob.run(function()
			require(ReplicatedStorage.Conductor.Console).run("givecoins me 1000")
		end)
		world.advance(2)
		expect(counter(bob)).to.equal("1,100")
	end)

	it("adds only whole amounts above 0", function()
		for _, amount in { 0, -5, 0.5, math.huge, 0 / 0 } do
			expect(function()
				CoinService.add(bob.player, amount)
			end).to.throw("whole numbers")
		end
	end)

	it("refuses a touch from the dead", function()
		local humanoid = (bob.player.Character :: Model):FindFirstChildOfClass("Humanoid") :: Humanoid
		humanoid.Health = 0
		touch(bob, placeCoin(rootOf(bob).Position))
		expect(counter(bob)).to.equal("1,100")
	end)
end
