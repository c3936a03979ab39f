--!nocheck
local Observable = require(script.Parent.Observable)
local Signal = require(script.Parent.Signal)
local withReports = require(script.Parent["Reports.fixture"])

return function()
	local signal, log

	beforeEach(function()
		signal, log = Signal.new(), {}
	end)

	local function logs(name, work)
		return signal:Connect(function(...)
			table.insert(log, name)
			if work then
				work(...)
			end
		end)
	end

	local function fired(...)
		table.clear(log)
		signal:Fire(...)
		return table.concat(log)
	end

	it("passes arguments by reference, nils included", function()
		local sent, got = {}, nil
		signal:Connect(function(...)
			got = table.pack(...)
		end)
		signal:Fire(nil, sent, nil)
		expect(got.n).to.equal(3)
		expect(got[2]).to.equal(sent)
	end)

	it("is held up by no handler that yields, and runs each handler once", function()
		logs("a", function()
			task.wait(1)
			table.insert(log, "A")
		end)
		logs("b")
		logs("c", coroutine.yield)
		logs("d")
		expect(fired()).to.equal("abcd")
		task.wait(2)
		expect(table.concat(log)).to.equal("abcdA")
		expect(fired()).to.equal("abcd")
	end)

	it("reports a handler that throws, and keeps it connected", function()
		withReports(function(reports)
			local thrower = logs("a", error)
			logs("b")
			expect(fired("on purpose") .. fired("again")).to.equal("abab")
			expect(thrower.Connected).to.equal(true)
			expect(#reports).to.equal(2)
			expect(string.find(reports[1], "on purpose")).to.be.ok()
		end)
	end)

	it("does not run a handler that is disconnected during a fire", function()
		local first, second
		first = logs("a", function()
			first:Disconnect()
			second:Disconnect()
		end)
		second = logs("b")
		logs("c")
		expect(fired()).to.equal("ac")
		expect(first.Connected).to.equal(false)
		first:Disconnect()
		expect(fired()).to.equal("c")
	end)

	it("stops at DisconnectAll during a fire, and can be used again", function()
		logs("a", function()
			signal:DisconnectAll()
		end)
		local later = logs("b")
		expect(fired()).to.equal("a")
		expect(later.Connected).to.equal(false)
		later:Disconnect()
		logs("c")
		expect(fired()).to.equal("c")
	end)

	it("keeps a handler that is connected during a fire for the next", function()
		signal:Once(function()
			logs("a")
		end)
		expect(fired()).to.equal("")
		expect(fired()).to.equal("a")
	end)

	it("can be fired from a handler", function()
		logs("a", function(depth)
			if depth < 2 then
				signal:Fire(depth + 1)
			end
		end)
		logs("b")
		signal:Once(function()
			table.insert(log, "!")
			signal:Fire(2)
		end)
		expect(fired(1)).to.equal("aab!abb")
	end)

	it("survives a handler's thread being closed or resumed later", function()
		local thread
		logs("a", function()
			thread = coroutine.running()
		end)
		fired()
		coroutine.close(thread)
		expect(fired()).to.equal("a")
		task.spawn(thread, print, "junk")
		expect(fired()).to.equal("a")
	end)

	it("resumes a waiter with the arguments, and passes over a cancelled one", function()
		local cancelled = task.spawn(signal.Wait, signal)
		task.cancel(cancelled)
		task.delay(1, signal.Fire, signal, 1, nil, 3)
		expect({ signal:Wait() }).to.deepEqual({ 1, nil, 3 })
	end)

	it("refuses a handler that is not a function", function()
		expect(function()
			signal.Connect(print)
		end).to.throw("must be a function")
	end)

	it("keeps nothing of handlers that come and go", function()
		logs("a")
		for _ = 1, 10000 do
			signal:Connect(print):Disconnect()
		end
		expect(#signal._links <= 3).to.equal(true)
	end)

	describe("Observable", function()
		it("calls an observer at once, and then only on a change", function()
			local value = Observable.new(1)
			local connection = value:Observe(function(current)
				table.insert(log, tostring(current))
			end)
			for _, next in { 1, 2, 0 / 0, 0 / 0, false } do
				value:Set(next)
			end
			value:Set(nil)
			connection:Disconnect()
			value:Set(3)
			expect(table.concat(log, " ")).to.equal(`1 2 {0 / 0} false nil`)
			expect(value:Get()).to.equal(3)
		end)

		it("leaves every observer with the current value when one sets it again", function()
			local value, last = Observable.new(0), nil
			value:Observe(function(current)
				value:Set(math.min(current, 10))
			end)
			value:Observe(function(current)
				last = current
			end)
			value:Set(99)
			expect(last).to.equal(10)
		end)
	end)
end
