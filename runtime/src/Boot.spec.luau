--!nocheck
local Boot = require(script.Parent.Boot)

local function nothing() end

return function()
	local log, problems, boot

	beforeEach(function()
		local ownProblems = {}
		log, problems = {}, ownProblems
		boot = Boot.new(function(problem)
			table.insert(ownProblems, problem)
		end)
	end)

	local function module(name, load)
		return { name = name, path = `Server.{name}`, load = load }
	end

	--- A module that logs each phase once that phase's function in `fields` has returned.
	local function service(name, fields)
		local given, ownLog = fields or {}, log
		local value = { InitPriority = given.InitPriority }
		for _, phase in { "onInit", "onStart" } do
			value[phase] = function(self)
				assert(self == value, "a phase is called as a method")
				local work = given[phase] or nothing
				work()
				table.insert(ownLog, `{name}.{phase}`)
			end
		end
		return module(name, function()
			local work = given.load or nothing
			work()
			return value
		end)
	end

	local function logged()
		return table.concat(log, " ")
	end

	local function waits(seconds)
		return function()
			task.wait(seconds)
		end
	end

	local function fails()
		error("on purpose")
	end

	describe("boarding", function()
		it("takes a module with the right name and both methods, and only loads the others", function()
			local loaded = 0
			local function library(name, value)
				return module(name, function()
					loaded += 1
					return value
				end)
			end
			boot.run({
				service("ShopService"),
				service("HudController"),
				service("Shop"),
				service("ServiceList"),
				library("HalfService", { onInit = fails }),
				library("CallService", fails),
				library("Strict", setmetatable({}, { __index = fails })),
			})
			expect(logged()).to.equal(
				"HudController.onInit ShopService.onInit HudController.onStart ShopService.onStart"
			)
			expect(loaded).to.equal(3)
			expect(#problems).to.equal(0)
		end)

		it("loads every module before any onInit", function()
			local function load()
				table.insert(log, "loaded")
			end
			boot.run({ service("AService"), module("Zebra", load) })
			expect(logged()).to.equal("loaded AService.onInit AService.onStart")
		end)

		it("starts a module that is a binder, between the two phases", function()
			local binder = { _isBinder = true }
			function binder.Start()
				table.insert(log, "bound")
			end
			local function load()
				return binder
			end
			boot.run({ module("Door", load), service("AService") })
			expect(logged()).to.equal("AService.onInit bound AService.onStart")
		end)

		it("refuses a priority that is not a number", function()
			boot.run({ service("AService", { InitPriority = "high" }), service("BService", { InitPriority = 0 / 0 }) })
			expect(logged()).to.equal("")
			expect(#problems).to.equal(2)
			expect(string.find(problems[1].message, "InitPriority")).to.be.ok()
		end)
	end)

	describe("order", function()
		it("is by highest priority, 50 by default, and then by name", function()
			boot.run({
				service("DService", { InitPriority = 49 }),
				service("CService"),
				service("BService", { InitPriority = 50 }),
				service("EService", { InitPriority = 100 }),
			})
			local names = {}
			for _, entry in boot.report().order do
				table.insert(names, `{entry.name}:{entry.priority}:{entry.state}`)
			end
			expect(table.concat(names, " ")).to.equal(
				"EService:100:started BService:50:started CService:50:started DService:49:started"
			)
			expect(log[4]).to.equal("DService.onInit")
		end)

		it("gives each onStart a thread of its own", function()
			boot.run({ service("AService", { onStart = waits(1) }), service("BService") })
			expect(logged()).to.equal("AService.onInit BService.onInit BService.onStart")
			task.wait(2)
			expect(log[4]).to.equal("AService.onStart")
			expect(#problems).to.equal(0)
		end)
	end)

	describe("an error", function()
		for phase, field in { require = "load", onInit = "onInit", onStart = "onStart" } do
			it(`in {phase} is reported with module and traceback, and the boot carries on`, function()
				boot.run({ service("AService", { [field] = fails }), service("BService") })
				expect(log[#log]).to.equal("BService.onStart")
				expect(table.find(log, "AService.onStart")).never.to.be.ok()
				expect(#problems).to.equal(1)
				expect(`{problems[1].kind} {problems[1].phase} {problems[1].path}`).to.equal(
					`error {phase} Server.AService`
				)
				expect(string.find(problems[1].message, "on purpose")).to.be.ok()
				expect(string.find(problems[1].traceback, "fails")).to.be.ok()
			end)
		end

		it("that is not a string is reported too", function()
			local function raiseTable()
				error({})
			end
			boot.run({ service("AService", { onInit = raiseTable }) })
			expect(problems[1].kind).to.equal("error")
		end)

		it("long after the boot is added to the report", function()
			local function failLater()
				task.wait(60)
				fails()
			end
			boot.run({ service("AService", { onStart = failLater }) })
			local early = boot.report()
			task.wait(61)
			expect(`{early.order[1].state} {#early.problems}`).to.equal("started 0")
			expect(`{boot.report().order[1].state} {#boot.report().problems}`).to.equal("failed 1")
		end)
	end)

	describe("a yield in onInit", function()
		it("is named at once, and the order still holds", function()
			task.spawn(boot.run, { service("AService", { onInit = waits(1) }), service("BService") })
			expect(`{problems[1].kind} {problems[1].name}`).to.equal("yield AService")
			expect(logged()).to.equal("")
			expect(boot.report().finished).to.equal(false)
			task.wait(2)
			expect(logged()).to.equal("AService.onInit BService.onInit AService.onStart BService.onStart")
			expect(boot.report().finished).to.equal(true)
			expect(boot.report().order[1].initSeconds).to.be.near(1, 0.1)
			expect(boot.report().seconds).to.be.near(1, 0.1)
		end)

		it("is not one that was handed to task.spawn", function()
			local function spawns()
				task.spawn(task.wait, 1)
			end
			boot.run({ service("AService", { onInit = spawns }) })
			expect(#problems).to.equal(0)
		end)
	end)

	describe("the watchdog", function()
		it("names a require that holds the boot after five seconds, once", function()
			task.spawn(boot.run, { service("AService", { load = waits(20) }) })
			task.wait(4.5)
			expect(#problems).to.equal(0)
			task.wait(1)
			expect(`{problems[1].kind} {problems[1].phase} {problems[1].name}`).to.equal("stall require AService")
			task.wait(30)
			expect(#problems).to.equal(1)
			expect(log[2]).to.equal("AService.onStart")
		end)

		it("names whoever holds it then, not whoever held it first", function()
			boot.run({ service("AService", { load = waits(3) }), service("BService", { onInit = waits(3) }) })
			expect(`{problems[2].kind} {problems[2].phase} {problems[2].name}`).to.equal("stall onInit BService")
		end)

		it("has nothing to say of an onStart that runs for long", function()
			boot.run({ service("AService", { onStart = waits(20) }) })
			task.wait(30)
			expect(#problems).to.equal(0)
		end)
	end)
end
