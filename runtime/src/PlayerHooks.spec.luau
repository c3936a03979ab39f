--!nocheck
local PlayerHooks = require(script.Parent.PlayerHooks)

--- A signal that passes its argument by reference, under the place's own signal mode.
local function signal()
	local event, sent = Instance.new("BindableEvent"), {}
	return {
		Connect = function(_, handler)
			return event.Event:Connect(function(index)
				handler(sent[index])
			end)
		end,
		Fire = function(_, value)
			table.insert(sent, value)
			event:Fire(#sent)
		end,
	}
end

return function()
	local players, present, hooks, log

	-- Tables stand in for players, since no script can make a real one.
	beforeEach(function()
		present, log = {}, {}
		players = { PlayerAdded = signal(), PlayerRemoving = signal() }
		function players.GetPlayers()
			return table.clone(present)
		end
		hooks = PlayerHooks.new(players)
	end)

	local function join(name)
		local player = { Name = name, Parent = players }
		table.insert(present, player)
		players.PlayerAdded:Fire(player)
		return player
	end

	local function leave(player)
		players.PlayerRemoving:Fire(player)
		table.remove(present, table.find(present, player))
		player.Parent = nil
	end

	local function record(player)
		table.insert(log, `+{player.Name}`)
		return function()
			table.insert(log, `-{player.Name}`)
		end
	end

	local function logged()
		task.wait()
		return table.concat(log, " ")
	end

	it("waits for the boot, and then covers those who joined before it ended", function()
		join("Early")
		hooks.add(record)
		join("During")
		expect(logged()).to.equal("")
		hooks.open()
		expect(logged()).to.equal("+Early +During")
	end)

	it("covers later players, and cleans up after each", function()
		hooks.open()
		hooks.add(record)
		local player = join("Late")
		expect(logged()).to.equal("+Late")
		leave(player)
		expect(logged()).to.equal("+Late -Late")
	end)

	it("runs once for a player who is both listed and announced", function()
		hooks.add(record)
		local player = join("Twice")
		hooks.open()
		players.PlayerAdded:Fire(player)
		expect(logged()).to.equal("+Twice")
	end)

	it("passes over a player who left before the boot ended", function()
		hooks.add(record)
		leave(join("Gone"))
		hooks.open()
		expect(logged()).to.equal("")
	end)

	it("lets a hook yield, and cleans up for a player who left meanwhile", function()
		hooks.add(function(player)
			local cleanUp = record(player)
			task.wait(1)
			return cleanUp
		end)
		local first = join("First")
		join("Second")
		hooks.open()
		leave(first)
		expect(logged()).to.equal("+First +Second")
		task.wait(2)
		expect(logged()).to.equal("+First +Second -First")
	end)

	it("cleans up once when stopped, and hears of nobody afterwards", function()
		hooks.open()
		local player = join("Here")
		local stop = hooks.add(record)
		stop()
		stop()
		leave(player)
		join("Later")
		expect(logged()).to.equal("+Here -Here")
	end)

	it("never begins if it is stopped before the boot ends", function()
		join("Early")
		hooks.add(record)()
		hooks.open()
		expect(logged()).to.equal("")
	end)
end
