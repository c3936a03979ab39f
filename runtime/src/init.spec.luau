--!nocheck
return function()
	local Conductor, folder

	-- A copy of a ModuleScript loads afresh, so each case gets a Conductor that has not started.
	beforeEach(function()
		Conductor = require(script.Parent:Clone())
		folder = Instance.new("Folder")
		folder.Name = "Server"
	end)

	local function add(name, parent)
		local module = script.Parent["Passenger.fixture"]:Clone()
		module.Name = name
		module.Parent = parent
		return module
	end

	it("finds modules at any depth, and each once", function()
		local inner = Instance.new("Folder")
		inner.Parent = add("Library", folder)
		local shop = add("ShopService", inner)
		local report = Conductor.start({ folder, inner })
		expect(#report.order).to.equal(1)
		expect(report.order[1].path).to.equal("Server.Library.Folder.ShopService")
		expect(shop:GetAttribute("Phases")).to.equal("require onInit onStart")
		expect(folder.Library:GetAttribute("Phases")).to.equal("require")
	end)

	it("never requires specs and stories, nor what lies under them", function()
		local spec = add("Shop.spec", folder)
		local story = add("Shop.story", folder)
		local fake = add("FakeService", spec)
		Conductor.start({ folder })
		for _, module in { spec, story, fake } do
			expect(module:GetAttribute("Phases")).never.to.be.ok()
		end
	end)

	it("has a report only once it has started", function()
		expect(Conductor.getReport()).never.to.be.ok()
		Conductor.start({ folder })
		expect(Conductor.getReport().finished).to.equal(true)
	end)

	it("hands problems to onProblem", function()
		add("ShopService", folder):SetAttribute("FailIn", "onInit")
		local heard
		Conductor.start({ folder }, {
			onProblem = function(problem)
				heard = problem
			end,
		})
		expect(`{heard.name} {heard.phase}`).to.equal("ShopService onInit")
	end)

	it("refuses misuse, and says what to do", function()
		local function refuses(message, ...)
			local succeeded, raised = pcall(...)
			expect(succeeded).to.equal(false)
			expect(string.find(raised, message, 1, true)).to.be.ok()
		end
		refuses("a list of folders", Conductor.start, folder)
		refuses("folder 2", Conductor.start, { folder, "Client" })
		refuses("with `.`", Conductor.observePlayers, Conductor, print)
		Conductor.start({ folder })
		refuses("already called", Conductor.start, { folder })
	end)
end
