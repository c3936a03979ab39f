--!nocheck
local Promise = require(script.Parent)
local Signal = require(script.Parent.Parent.Signal)

local LINKS = 10000

local function pending()
	local controls = { isCancelled = false }
	controls.promise = Promise.new(function(resolve, reject, onCancel)
		controls.resolve, controls.reject = resolve, reject
		onCancel(function()
			controls.isCancelled = true
		end)
	end)
	return controls
end

local function increment(number)
	return number + 1
end

local function outcome(promise)
	return { promise:awaitStatus() }
end

return function()
	describe("chaining", function()
		it("runs handlers before resolve returns, depth first", function()
			local source, log = pending(), ""
			local function logs(name)
				return function()
					log ..= name
				end
			end
			source.promise:finally(logs("d"))
			source.promise:andThen(logs("a")):andThen(logs("b"))
			source.promise:andThen(logs("c"))
			source.resolve()
			expect(log).to.equal("abcd")
		end)

		it("carries several values, nils included", function()
			expect(select("#", Promise.resolve(1, nil, nil):tap(print):finally():expect())).to.equal(3)
			expect(outcome(Promise.reject(1, 2):andThen(error))).to.deepEqual({ "Rejected", 1, 2 })
			expect(Promise.resolve():andThenCall(math.max, 1, 2):expect()).to.equal(2)
		end)

		it("lets a handler yield without holding up its siblings", function()
			local source = pending()
			local slow = source.promise:andThen(task.wait):andThenReturn("slow")
			local quick = source.promise:andThenReturn("quick")
			source.resolve(1)
			expect(`{slow:getStatus()} {quick:getStatus()}`).to.equal("Started Resolved")
			expect(slow:expect()).to.equal("slow")
		end)

		it("rejects with an Error for a raised string, and with a raised table itself", function()
			local _, reason = Promise.try(error, "on purpose"):await()
			expect(Promise.Error.isKind(reason, Promise.Error.Kind.ExecutionError)).to.equal(true)
			expect(string.find(tostring(reason), "on purpose")).to.be.ok()
			local raised = {}
			expect(select(2, Promise.resolve(raised):andThen(error):await())).to.equal(raised)
		end)

		it("takes the first answer, and refuses to follow itself", function()
			local source, inner = pending(), pending()
			source.resolve(inner.promise)
			source.reject("late")
			inner.resolve("inner")
			expect(source.promise:expect()).to.equal("inner")
			local own = pending()
			own.resolve(own.promise)
			expect(outcome(own.promise)[1]).to.equal("Rejected")
		end)

		it("adopts another library's promise", function()
			local foreign = {
				andThen = function(_, onResolved)
					task.delay(1, onResolved, "theirs")
				end,
			}
			expect(Promise.resolve():andThenReturn(foreign):expect()).to.equal("theirs")
			expect(Promise.all({ foreign }):expect()).to.deepEqual({ "theirs" })
			expect(Promise.is(setmetatable({}, { __index = error }))).to.equal(false)
		end)
	end)

	describe("a chain of 10,000 links", function()
		local function chain(link)
			local source = pending()
			local last = source.promise
			for _ = 1, LINKS do
				last = link(last)
			end
			return source, last
		end
		local links = {
			andThen = function(promise)
				return promise:andThen(increment)
			end,
			finally = function(promise)
				return promise:finally()
			end,
			adoption = Promise.resolve,
			executors = function(promise)
				return Promise.race({ promise })
			end,
		}
		for name, link in links do
			it(`made by {name} settles, and cancels from its end`, function()
				local source, last = chain(link)
				source.resolve(0)
				expect(last:getStatus()).to.equal("Resolved")
				source, last = chain(link)
				last:cancel()
				expect(source.isCancelled).to.equal(true)
			end)
		end

		it("cancels from its start", function()
			local source, last = chain(links.andThen)
			source.promise:cancel()
			expect(last:getStatus()).to.equal("Cancelled")
		end)

		it("can be made by recursion", function()
			local function countDown(left)
				return if left == 0 then "done" else Promise.resolve(left - 1):andThen(countDown)
			end
			expect(countDown(LINKS):expect()).to.equal("done")
		end)
	end)

	describe("cancelling", function()
		it("goes up only when the last consumer goes, and finally is none", function()
			local source, heard = pending(), nil
			local first, second = source.promise:andThen(print), source.promise:andThen(print)
			source.promise:finally(function(status)
				heard = status
			end)
			first:cancel()
			expect(source.isCancelled).to.equal(false)
			second:cancel()
			expect(heard).to.equal("Cancelled")
			expect(source.promise:andThen(print):getStatus()).to.equal("Cancelled")
		end)

		it("stops an executor that is waiting, and reaches an adopted promise", function()
			local inner = pending()
			Promise.resolve():andThenReturn(inner.promise):cancel()
			expect(inner.isCancelled).to.equal(true)
			Promise.new(function()
				task.wait(1)
				error("the executor went on")
			end):cancel()
			task.wait(2)
		end)

		it("leaves nothing behind on a promise that stays pending", function()
			local source = pending()
			source.promise:andThen(print)
			for _ = 1, 1000 do
				source.promise:andThen(print):cancel()
			end
			expect(#source.promise._children < 20).to.equal(true)
		end)
	end)

	describe("finally", function()
		it("waits for its handler's promise, and passes on the first end unless that fails", function()
			expect(Promise.resolve("kept"):finallyCall(Promise.delay, 1):expect()).to.equal("kept")
			expect(outcome(Promise.reject("kept"):finallyReturn("dropped"))).to.deepEqual({ "Rejected", "kept" })
			expect(outcome(Promise.resolve():finallyCall(Promise.reject, "own"))).to.deepEqual({ "Rejected", "own" })
		end)
	end)

	describe("combinators", function()
		local function after(seconds, value)
			return Promise.delay(seconds):andThenReturn(value)
		end

		it("give their values in the promised order", function()
			expect(Promise.all({ after(2, "a"), after(1, "b") }):expect()).to.deepEqual({ "a", "b" })
			expect(Promise.some({ after(3, "a"), after(2, "b"), after(1, "c") }, 2):expect()).to.deepEqual({ "c", "b" })
			expect(Promise.any({ Promise.reject(), after(1, "b") }):expect()).to.equal("b")
			expect(Promise.allSettled({ Promise.reject(), after(1) }):expect()).to.deepEqual({ "Rejected", "Resolved" })
			expect(Promise.each({ 1, after(1, 2) }, increment):expect()).to.deepEqual({ 2, 3 })
			expect(Promise.fold({ 1, after(1, 5), 2 }, math.max, 0):expect()).to.equal(5)
			expect(Promise.all({}):expect()).to.deepEqual({})
		end)

		it("cancel what they no longer wait for", function()
			local failure = Promise.reject("no")
			for _, combine in { Promise.all, Promise.race } do
				local loser = pending()
				expect(outcome(combine({ loser.promise, failure }))).to.deepEqual({ "Rejected", "no" })
				expect(loser.isCancelled).to.equal(true)
			end
			local waited = pending()
			Promise.each({ waited.promise }, print):cancel()
			expect(waited.isCancelled).to.equal(true)
		end)

		it("refuse what is not a promise", function()
			expect(function()
				Promise.all({ 1 })
			end).to.throw("at index 1")
		end)
	end)

	it("times out, and cancels what took too long", function()
		local slow = pending()
		local _, reason = slow.promise:timeout(5):await()
		expect(reason.kind).to.equal("TimedOut")
		task.wait()
		expect(slow.isCancelled).to.equal(true)
		expect(select(2, pending().promise:now():await()).kind).to.equal("NotResolvedInTime")
	end)

	it("retries as often as it is told, with the delay", function()
		local calls, start = 0, os.clock()
		local retried = Promise.retryWithDelay(function(reason)
			calls += 1
			return Promise.reject(reason)
		end, 3, 2, "no")
		expect(outcome(retried)).to.deepEqual({ "Rejected", "no" })
		expect(calls).to.equal(4)
		expect(os.clock() - start).to.be.near(6, 0.2)
	end)

	it("resolves from the first fire that is accepted, and disconnects", function()
		local signal = Signal.new()
		local promise = Promise.fromEvent(signal, function(number)
			return number > 1
		end)
		signal:Fire(1)
		signal:Fire(2, "b")
		expect({ promise:expect() }).to.deepEqual({ 2, "b" })
		expect(#signal._links).to.equal(0)
	end)

	it("reports a rejection once, at the end of its chain, unless it is handled within the frame", function()
		task.wait(1)
		local heard = {}
		local stop = Promise.onUnhandledRejection(function(_, reason)
			table.insert(heard, reason)
		end)
		Promise.reject("handled"):catch(print)
		Promise.reject("awaited"):await()
		Promise.all({ Promise.reject("dropped"):andThen(print) })
		task.wait(1)
		stop()
		expect(heard).to.deepEqual({ "dropped" })
	end)
end
