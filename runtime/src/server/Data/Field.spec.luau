--!nocheck
return function()
	local Game = require(script.Parent["Game.fixture"])

	local Profile, Bag, guest, player

	beforeAll(function()
		Game.declare()
		Game.profiles.start()
		Profile, Bag = Game.Profile, Game.Profile.Bag
	end)

	beforeEach(function(context)
		guest = context.world.join()
		player = guest.player
		context.world.advance(0.5)
	end)

	local function expectRefusal(message, write, ...)
		local before = Game.profiles.inspect(player)
		local line
		local _, raised = pcall(function(...)
			line = debug.info(1, "l") + 1
			write(...)
		end, ...)
		expect(function()
			error(raised, 0)
		end).to.throw(`Field.spec.luau:{line}: {message}`)
		expect(Game.profiles.inspect(player)).to.deepEqual(before)
	end

	it("refuses, at the caller's line, what cannot be saved", function()
		local loop, wide = {}, {}
		loop.next = loop
		for _ = 1, 30 do
			wide = { wide, wide }
		end
		for _, case in
			{
				{ " is nan", 0 / 0 },
				{ ".a[1] is inf", { a = { math.huge } } },
				{ " is not valid UTF-8", string.sub("é", 1, 1) },
				{ " has a key that is not UTF-8", { ["\255"] = 1 } },
				{ ".part is of type Instance", { part = workspace } },
				{ " is of type Vector3", Vector3.one },
				{ " is of type function", print },
				{ " is of type buffer", buffer.create(1) },
				-- selene: allow(mixed_table)
				{ " mixes a list with named keys", { 1, name = 2 } },
				{ " is a list with a gap", { 1, nil, 3 } },
				{ " has the key 1234", { [1234] = true } },
				{ " has a metatable", setmetatable({}, {}) },
				{ ".next.next", loop },
				{ "[1]", wide },
				{ " would take the profile past", string.rep("x", 4_000_001) },
				{ " would take the profile past", string.rep("\1", 700_000) },
			}
		do
			expectRefusal(`Extra{case[1]}`, Profile.Extra.set, player, case[2])
		end
		expectRefusal("Bag.Coins is nan", Bag.Coins.update, player, function()
			return 0 / 0
		end)
		expectRefusal("Bag.Items.Gem is nan", Bag.Items.setEntry, player, "Gem", 0 / 0)
		expectRefusal("Bag.Items has the key 1", Bag.Items.setEntry, player, 1, 1)
		expectRefusal("Bag.Pets has no place 1", Bag.Pets.setEntry, player, 1, { Name = "Rex" })
		expectRefusal("Bag.Pets has no place 2", Bag.Pets.insert, player, { Name = "Rex" }, 2)
		expectRefusal("Bag.Pets has no place 1", Bag.Pets.remove, player, 1)
		expectRefusal("Extra cannot be nil", Profile.Extra.set, player, nil)
	end)

	it("refuses what is not of the field's type", function()
		expectRefusal('Bag.Coins must be a number, not "1"', Bag.Coins.set, player, "1")
		expectRefusal("Bag.Pets[1].Name must be a string, not nil", Bag.Pets.insert, player, { Level = 1 })
		expectRefusal("Bag.Pets must be a list", Bag.Pets.set, player, { Name = "Rex" })
		expectRefusal("Settings.Volume must be a number from 0 to 1", Profile.Settings.Volume.set, player, 2)
		expectRefusal("the first argument must be a Player", Bag.Coins.set, Bag.Coins, player, 1)
		expectRefusal("the first argument must be a Player", Bag.Coins.get, player.UserId)
	end)

	it("counts the whole profile against the limit, and what a write frees", function(context)
		local note = string.rep("x", 1_500_000)
		Profile.Moderation.Notes.insert(player, note)
		Profile.Title.set(player, note)
		expectRefusal("Moderation.Notes[2] would take", Profile.Moderation.Notes.insert, player, note)
		expect(Profile.Title.set(player, note .. "y")).to.equal(true)
		Profile.Title.set(player, nil)
		Profile.Moderation.Notes.insert(player, note)
		guest.leave()
		context.world.advance(1)
		expect(#context.world.store(Game.STORE).get(tostring(guest.userId)).Data.Moderation.Notes).to.equal(2)
	end)

	it("shares no table with its callers", function()
		local pet = { Name = "Rex" }
		Bag.Pets.insert(player, pet)
		pet.Name = "Changed"
		local pets = Bag.Pets.get(player)
		for _, handedOut in { pets, pets[1], Bag.Pets.getEntry(player, 1), Game.profiles.inspect(player).Bag } do
			expect(table.isfrozen(handedOut)).to.equal(true)
		end
		Bag.Pets.insert(player, { Name = "Tom" }, 1)
		expect(pets).to.deepEqual({ { Name = "Rex" } })
		expect(Bag.Pets.get(player)).to.deepEqual({ { Name = "Tom" }, { Name = "Rex" } })
	end)

	it("refuses an update that another write overtook", function()
		task.defer(Bag.Coins.set, player, 10)
		expect(function()
			Bag.Coins.update(player, function(coins)
				task.wait()
				return coins + 1
			end)
		end).to.throw("changed while its update ran")
		expect(Bag.Coins.get(player)).to.equal(10)
	end)

	it("writes nothing for a player who has left", function()
		guest.leave()
		expect({ Bag.Coins.set(player, 1), Bag.Pets.remove(player, 1), Game.profiles.isLoaded(player) }).to.deepEqual({
			false,
			false,
			false,
		})
	end)

	it("tells listeners of a transaction's writes only if all of them stay", function()
		local heard = {}
		local connection = Bag.Coins.onChange(function(_, coins)
			table.insert(heard, coins)
		end)
		local before = Game.profiles.inspect(player)
		for _, fail in { error, task.wait } do
			expect(function()
				Game.profiles.transact(function()
					Bag.Coins.set(player, 1)
					Game.profiles.transact(function()
						Bag.Items.setEntry(player, "Stick", nil)
						Bag.Pets.insert(player, { Name = "Rex" })
					end)
					fail()
				end)
			end).to.throw("its writes were undone")
			expect(Game.profiles.inspect(player)).to.deepEqual(before)
		end
		Game.profiles.transact(function()
			Bag.Coins.set(player, 2)
			expect(heard).to.deepEqual({})
		end)
		Bag.Coins.set(player, 3)
		connection:Disconnect()
		expect(heard).to.deepEqual({ 2, 3 })
	end)
end
